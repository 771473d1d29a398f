package io.leaderboard.archive.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.elasticsearch.indices.TranslogDurability;
import co.elastic.clients.json.jackson.JacksonJsonpMapper;
import co.elastic.clients.transport.rest_client.RestClientTransport;
import io.leaderboard.Leaderboard;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.Threads;
import io.leaderboard.testkit.archive.ArchiveContract;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.ElasticsearchServer;
import io.leaderboard.testkit.archive.ServerProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.http.HttpHost;
import org.elasticsearch.client.RestClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ElasticsearchTest extends ArchiveContract {
    private static ServerProcess server;
    private static ElasticsearchClient client;
    private static ElasticsearchArchive archive;

    @BeforeAll
    static void start() {
        server = ElasticsearchServer.start();
        client = new ElasticsearchClient(new RestClientTransport(
                RestClient.builder(new HttpHost("127.0.0.1", server.port())).build(), new JacksonJsonpMapper()));
        archive = ElasticsearchArchive.in(client).createSchema().createSchema();
    }

    @AfterAll
    static void stop() throws IOException {
        if (server != null) {
            server.close();
            client.close();
        }
    }

    @Override
    protected Archive archive() {
        return archive;
    }

    @Test
    void aKilledServerDelaysArchivingAndLosesNothing() {
        checkOutageOf(server);
    }

    @Test
    void oneRefusedItemFailsTheCopy() throws IOException {
        // An index whose scores are too narrow takes the bulk request, and refuses only the largest score in it.
        client.indices()
                .create(request -> request.index("narrow-entries-v1")
                        .aliases("narrow-entries", alias -> alias)
                        .mappings(mappings -> mappings.properties("score1", field -> field.byte_(type -> type))));
        try (DailyBoards boards = new DailyBoards()) {
            Leaderboard board = boards.build(
                    Tier.of(ElasticsearchArchive.in(client, "narrow").createSchema()));
            DailyBoards.fill(board, 129);

            assertThatThrownBy(() -> boards.keepHouseOn(3, board))
                    .hasMessageContaining("refused document")
                    .hasMessageContaining("score1");
            assertThat(DailyBoards.stored(board)).hasSize(1);
        }
    }

    @Test
    void missingIndicesAreNamedAndNotCreated() throws IOException {
        try (DailyBoards boards = new DailyBoards()) {
            Leaderboard board = boards.build(Tier.of(ElasticsearchArchive.in(client, "absent")));
            board.submit("ann", 1);

            assertThatThrownBy(() -> boards.keepHouseOn(3, board)).hasMessageContaining("createSchema()");
            assertThat(client.indices().get(request -> request.index("absent*")).result())
                    .isEmpty();
            assertThatThrownBy(() -> ElasticsearchArchive.in(client, "a,*"))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void instancesThatCreateTheSchemaAtOnceCanAllReadStraightAway() {
        for (int round = 0; round < 10; round++) {
            String prefix = "together" + round;
            Threads.run(4, instance -> {
                // Late by different amounts, to meet the others at each of their steps.
                LockSupport.parkNanos(Duration.ofMillis(40L * instance).toNanos());
                Archive started = ElasticsearchArchive.in(client, prefix).createSchema();

                assertThat(started.endedBy("steps", Long.MAX_VALUE, 0, 1)).isEmpty();
            });
        }
    }

    @Test
    void aTemplateCannotPutOffSyncingToDisk() throws IOException {
        client.indices()
                .putIndexTemplate(request -> request.name("lax")
                        .indexPatterns("lax-*")
                        .template(template -> template.settings(settings ->
                                settings.translog(translog -> translog.durability(TranslogDurability.Async)))));

        ElasticsearchArchive.in(client, "lax").createSchema();

        assertThat(client.indices()
                        .getSettings(request -> request.index("lax-*"))
                        .result()
                        .values())
                .extracting(index -> index.settings().index().translog().durability())
                .hasSize(3)
                .containsOnly(TranslogDurability.Request);
    }
}
