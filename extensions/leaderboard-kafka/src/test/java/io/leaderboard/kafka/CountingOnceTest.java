package io.leaderboard.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.testkit.Await;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records that come a second time: from a mirror, through another group, or as dead letters. */
class CountingOnceTest {
    // Old records would expire, so the time is recent.
    private final Instant earlier = Instant.now().minusSeconds(3_600);

    @AutoClose
    private final Rig rig = new Rig(1);

    @AutoClose
    private final LeaderboardStore store = InMemoryStore.create();

    private final Leaderboard hot = Leaderboard.builder("hot").build(store);
    private final Pipeline pipeline = Pipeline.builder(hot).rules("hot = LIKE").build();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGroupThatIsSwitchedToAMirrorAsksWhereToStart(boolean forgotten) {
        try (Rig mirror = new Rig(1)) {
            like(rig, earlier);
            like(mirror, earlier);
            like(mirror, earlier.plusSeconds(60));
            consume(rig.consumer("").startAt(Instant.EPOCH), pipeline, 1);
            if (forgotten) {
                hot.housekeeping().forgetConsumerGroup(rig.topic);
            } else {
                assertThat(failureOf(switchedTo(mirror).startAt(Instant.EPOCH))).hasMessageContaining("startAt");
            }

            assertThat(failureOf(switchedTo(mirror))).hasMessageContaining("startAt");
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 1L));

            consume(switchedTo(mirror).startAt(earlier.plusSeconds(30)), pipeline, 1);
            like(mirror, earlier.plusSeconds(90));
            consume(switchedTo(mirror), pipeline, 1);
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 3L));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGroupCannotGoBackToATopicThatItHasLeft(boolean forgotten) {
        try (Rig mirror = new Rig(1)) {
            like(rig, earlier);
            like(mirror, earlier);
            consume(rig.consumer(""), pipeline, 1);
            like(rig, earlier.plusSeconds(60));
            like(mirror, earlier.plusSeconds(60));
            if (forgotten) {
                hot.housekeeping().forgetConsumerGroup(rig.topic);
            }
            consume(switchedTo(mirror).startAt(earlier.plusSeconds(30)), pipeline, 1);

            assertThat(failureOf(rig.consumer(""))).hasMessageContainingAll("new group", "startAt");

            hot.housekeeping().forgetConsumerGroup(rig.topic);
            like(rig, earlier.plusSeconds(120));
            consume(rig.consumer("new").startAt(earlier.plusSeconds(90)), pipeline, 1);
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 3L));
        }
    }

    @Test
    void aGroupThatTakesOverOnAMirrorStartsWhereTheFirstDid() {
        try (Rig mirror = new Rig(1)) {
            like(rig, earlier);
            like(mirror, earlier);
            send(mirror, earlier.plusSeconds(60), "{\"type\":\"GIFT\",\"member\":\"bob\"}");
            consume(rig.consumer(""), pipeline, 1);
            consume(switchedTo(mirror).startAt(earlier.plusSeconds(30)), pipeline, 1);

            consume(mirror.consumer("renamed"), pipeline, 1);

            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 1L));
        }
    }

    @Test
    void aGroupMayFeedAnotherBoardFromAnotherTopic() {
        try (Rig other = new Rig(1)) {
            Leaderboard cold = Leaderboard.builder("cold").build(store);
            like(rig, earlier);
            like(other, earlier);

            consume(rig.consumer(""), pipeline, 1);
            consume(
                    switchedTo(other),
                    Pipeline.builder(cold).rules("cold = LIKE").build(),
                    1);

            assertThat(Rig.scores(cold)).isEqualTo(Map.of("ann", 1L));
        }
    }

    @Test
    void aSecondGroupIsRefusedWhileTheFirstRunsAndTakesOverAfterIt() {
        like(rig, earlier);
        try (ActionConsumer first = rig.consumer("first").start(pipeline)) {
            Await.until("it has read", () -> first.consumed() == 1);

            assertThat(failureOf(rig.consumer("second"))).hasMessageContaining(rig.topic + "first");
            assertThat(first.state()).isEqualTo(ActionConsumer.State.RUNNING);
        }
        like(rig, earlier);

        consume(rig.consumer("second"), pipeline, 2);
        assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 2L));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeadLetterThatIsPublishedAgainCountsOnlyWhereItWasRefused(boolean withHeaders) {
        Leaderboard cold = Leaderboard.builder("cold").build(store);
        Pipeline both = Pipeline.builder(hot, cold)
                .rules("hot = LIKE\ncold = LIKE\ncold for actor = LIKE")
                .build();
        cold.ban("ann");
        rig.publish(List.of(Action.of("LIKE", "ann").actor("bob")));
        consume(rig.consumer(""), both, 1);

        publishAgain(rig.deadLetters().get(0), withHeaders);
        consume(rig.consumer(""), both, 1);
        cold.unban("ann");
        publishAgain(rig.deadLetters().get(1), withHeaders);
        consume(rig.consumer(""), both, 1);

        assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 1L));
        assertThat(Rig.scores(cold)).isEqualTo(Map.of("ann", 1L, "bob", 1L));
    }

    @Test
    void aDeadLetterInTheUsersFormatCountsOnceAndAtItsOwnTime() {
        Leaderboard cold = Leaderboard.builder("cold").build(store);
        Pipeline both =
                Pipeline.builder(hot, cold).rules("hot = LIKE\ncold = LIKE").build();
        ActionConsumerBuilder consumer =
                rig.consumer("").decoder(record -> Action.of("LIKE", new String(record.value(), UTF_8)));
        cold.ban("ann");
        send(rig, earlier, "ann");
        consume(consumer, both, 1);

        cold.unban("ann");
        ConsumerRecord<byte[], byte[]> letter = rig.deadLetters().get(0);
        publishAgain(letter, true);
        publishAgain(letter, true);
        consume(consumer, both, 2);

        assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 1L));
        assertThat(Rig.scores(cold)).isEqualTo(Map.of("ann", 1L));
        assertThat(cold.entry("ann").orElseThrow().achievedAt().toEpochMilli()).isEqualTo(earlier.toEpochMilli());
    }

    private ActionConsumerBuilder switchedTo(Rig other) {
        return Rig.quick(ActionConsumer.builder(other.servers, other.topic, rig.topic));
    }

    private Throwable failureOf(ActionConsumerBuilder builder) {
        try (ActionConsumer consumer = builder.start(pipeline)) {
            Await.until(
                    "it stops or reads",
                    () -> consumer.state() == ActionConsumer.State.STOPPED || consumer.consumed() > 0);
            assertThat(consumer.consumed()).isZero();
            return consumer.failure().orElseThrow();
        }
    }

    private void publishAgain(ConsumerRecord<byte[], byte[]> letter, boolean withHeaders) {
        Clients.await(
                rig.raw.send(new ProducerRecord<>(
                        rig.topic, null, letter.key(), letter.value(), withHeaders ? letter.headers() : null)),
                "send");
    }

    private static void consume(ActionConsumerBuilder builder, Pipeline pipeline, int records) {
        try (ActionConsumer consumer = builder.start(pipeline)) {
            Await.until("the records are stored", () -> consumer.consumed() >= records);
        }
    }

    private static void like(Rig to, Instant time) {
        send(to, time, "{\"type\":\"LIKE\",\"member\":\"ann\"}");
    }

    private static void send(Rig to, Instant time, String value) {
        Clients.await(
                to.raw.send(new ProducerRecord<byte[], byte[]>(
                        to.topic, 0, time.toEpochMilli(), null, value.getBytes(UTF_8))),
                "send");
    }
}
