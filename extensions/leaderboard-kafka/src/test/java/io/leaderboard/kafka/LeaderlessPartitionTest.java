package io.leaderboard.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.KafkaBroker;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Partition 0 is on a broker that stays, and partition 1 on one that is killed. */
@Tag("slow")
class LeaderlessPartitionTest {
    private static final Map<Integer, List<Integer>> ONE_ON_EACH =
            Map.of(0, List.of(SecondBroker.FIRST_ID), 1, List.of(SecondBroker.ID));

    private static KafkaBroker first;
    private static Rig cluster;
    private static SecondBroker second;

    private final Rig rig = new Rig(first);
    private final RedisServer redis = RedisServer.start();
    private final RedisStore store =
            RedisStore.builder().timeout(Duration.ofMillis(700)).connect(redis.uri());
    private final Leaderboard hot = Leaderboard.builder("hot").build(store);
    private final Pipeline pipeline = Pipeline.builder(hot).rules("hot = LIKE").build();

    @BeforeAll
    static void startCluster(@TempDir Path folder) {
        first = KafkaBroker.start();
        cluster = new Rig(first);
        // Asking about a group creates the topic of all groups, which must be on the broker that stays.
        cluster.admin
                .listConsumerGroupOffsets("any")
                .all()
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        second = new SecondBroker(cluster.admin, folder);
    }

    @AfterAll
    static void stopCluster() {
        try {
            second.kill();
            cluster.close();
        } finally {
            first.close();
        }
    }

    @BeforeEach
    void createTopic() throws IOException {
        second.start();
        rig.create(new NewTopic(rig.topic, ONE_ON_EACH), 2);
    }

    @AfterEach
    void close() {
        store.close();
        redis.close();
        rig.close();
    }

    @Test
    void aTruncationIsNoticedAfterThePartitionHasGrownPastTheCheckpoint() throws IOException {
        likes(1, "bob", 5);
        consume(5);
        second.kill();
        second.start();
        likes(1, "bob", 5);
        consume(5);

        second.kill();
        second.loseRecords(rig.topic + "-1");
        second.start();
        likes(1, "ann", 12);

        try (ActionConsumer consumer = rig.consumer("").start(pipeline)) {
            Await.until(
                    "it stops or reads",
                    () -> consumer.state() == ActionConsumer.State.STOPPED || consumer.consumed() > 0);
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("bob", 10L));
            assertThat(consumer.failure().orElseThrow()).hasMessageContaining("truncated below offset 10");
        }
    }

    @Test
    void aConsumerThatStartsMeanwhileScoresTheOtherPartitionsAndNamesTheMissingOne() throws IOException {
        likes(0, "ann", 30);
        likes(1, "bob", 20);
        second.kill();

        try (ActionConsumer consumer = rig.consumer("").start(pipeline)) {
            Await.until("the partition with a leader is scored", () -> consumer.consumed() == 30);
            assertThat(consumer.lag()).as("the backlog that cannot be measured").isEqualTo(1);
            awaitFailureOfPartitionOne(consumer);

            likes(0, "ann", 5);
            Await.until("it goes on", () -> consumer.consumed() == 35);
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 35L));

            second.start();
            awaitRecovery(consumer, 55);
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 35L, "bob", 20L));
        }
    }

    @Test
    void theLagKeepsTheMissingPartitionsBacklogAndFollowsTheOthers() throws IOException {
        likes(1, "bob", 20);
        AtomicBoolean refusing = new AtomicBoolean(true);
        ActionDecoder decoder = record -> {
            if (refusing.get()) {
                throw new LeaderboardException("not yet");
            }
            return ActionDecoder.json().decode(record);
        };

        try (ActionConsumer consumer = rig.consumer("").decoder(decoder).start(pipeline)) {
            Await.until("it has seen the backlog", () -> consumer.lag() == 20);
            second.kill();
            likes(0, "ann", 30);
            Await.until("the lag covers both partitions", () -> consumer.lag() == 50);

            refusing.set(false);
            Await.until("only the missing partition waits", () -> consumer.lag() == 20);
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 30L));

            second.start();
            awaitRecovery(consumer, 50);
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 30L, "bob", 20L));
        }
    }

    @Test
    void writesThatTheStoreLosesMeanwhileAreReplayedFromEachPartitionWhenItCanBeRead() throws IOException {
        redis.ok("SAVE");
        likes(0, "ann", 30);
        likes(1, "bob", 20);

        try (ActionConsumer consumer = rig.consumer("").start(pipeline)) {
            Await.until("all is scored", () -> consumer.consumed() == 50);
            second.kill();
            awaitFailureOfPartitionOne(consumer);

            redis.restart();
            Await.until("one partition is replayed", () -> consumer.consumed() == 80 && consumer.lag() == 20);
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 30L));

            second.start();
            awaitRecovery(consumer, 100);
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 30L, "bob", 20L));
            assertThat(consumer.replays()).isEqualTo(2);
        }
    }

    @Test
    void deadLettersGoToAPartitionThatHasALeader() {
        rig.create(new NewTopic(rig.topic + ".dead", ONE_ON_EACH), 2);
        IntStream.range(0, 20).forEach(i -> send(0, "key-" + i, "no JSON".getBytes(UTF_8)));
        likes(0, "ann", 1);
        second.kill();

        try (ActionConsumer consumer = rig.consumer("").start(pipeline)) {
            Await.until("all is finished", () -> consumer.consumed() == 21);
        }

        assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 1L));
        assertThat(rig.deadLetters()).hasSize(20);
    }

    private void awaitFailureOfPartitionOne(ActionConsumer consumer) {
        Await.until(
                "it runs, and names the partition",
                () -> consumer.state() == ActionConsumer.State.RUNNING
                        && consumer.failure()
                                .filter(failure -> failure.getMessage().contains(rig.topic + "-1"))
                                .isPresent());
    }

    private static void awaitRecovery(ActionConsumer consumer, int consumed) {
        Await.until(
                "it has caught up",
                () -> consumer.consumed() == consumed
                        && consumer.lag() == 0
                        && consumer.failure().isEmpty());
    }

    private void consume(int records) {
        try (ActionConsumer consumer = rig.consumer("").start(pipeline)) {
            Await.until("the records are stored", () -> consumer.consumed() == records);
        }
    }

    private void likes(int partition, String member, int count) {
        IntStream.range(0, count).forEach(i -> send(partition, member, ActionJson.write(Action.of("LIKE", member))));
    }

    private void send(int partition, String key, byte[] value) {
        Clients.await(rig.raw.send(new ProducerRecord<>(rig.topic, partition, key.getBytes(UTF_8), value)), "send");
    }
}
