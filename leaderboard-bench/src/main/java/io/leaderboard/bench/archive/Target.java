package io.leaderboard.bench.archive;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.json.jackson.JacksonJsonpMapper;
import co.elastic.clients.transport.rest_client.RestClientTransport;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.elasticsearch.ElasticsearchArchive;
import io.leaderboard.archive.hive.HiveArchive;
import io.leaderboard.archive.jdbc.JdbcArchive;
import io.leaderboard.testkit.archive.ElasticsearchServer;
import io.leaderboard.testkit.archive.ServerProcess;
import io.leaderboard.testkit.archive.SqlServer;
import io.leaderboard.testkit.archive.TrustedArchive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.apache.http.HttpHost;
import org.elasticsearch.client.RestClient;

/** An archive, on a server of its own. */
enum Target {
    H2,
    MARIADB,
    MYSQL,
    POSTGRESQL,
    CLICKHOUSE,
    ELASTICSEARCH,
    PARQUET;

    /** Starts the server, and gives the work the archive and its version. */
    void use(Path scratch, BiConsumer<Archive, String> work) throws IOException {
        switch (this) {
            case H2 -> use(SqlServer.h2(), work);
            case MARIADB -> use(SqlServer.mariaDb(), work);
            case MYSQL -> use(SqlServer.mySql(), work);
            case POSTGRESQL -> use(SqlServer.postgreSql(), work);
            case CLICKHOUSE -> use(SqlServer.clickHouse(), work);
            case ELASTICSEARCH -> {
                try (ServerProcess server = ElasticsearchServer.start();
                        RestClient http = RestClient.builder(new HttpHost("127.0.0.1", server.port()))
                                .build()) {
                    ElasticsearchClient client =
                            new ElasticsearchClient(new RestClientTransport(http, new JacksonJsonpMapper()));
                    work.accept(ElasticsearchArchive.in(client).createSchema(), "Elasticsearch 8.19.0");
                }
            }
            case PARQUET -> work.accept(HiveArchive.in(scratch.resolve("hive")).createSchema(), "Parquet files");
        }
    }

    private static void use(SqlServer server, BiConsumer<Archive, String> work) {
        try (server) {
            work.accept(
                    TrustedArchive.of(JdbcArchive.in(server.pool()).createSchema()),
                    server.version().replaceFirst("[-(].*", "").strip());
        }
    }
}
