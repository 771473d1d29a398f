package io.leaderboard.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.SubmitResult;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ActionConsumerTest {
    @Test
    void scoresATopicOnceWithDeadLettersAndRebuildsABoardFromIt() {
        try (Rig rig = new Rig(2);
                RedisStore store = RedisStore.builder()
                        .keyPrefix(rig.topic)
                        .connect(RedisServer.shared().uri())) {
            Leaderboard hot = Leaderboard.builder("hot").shards(3).build(store);
            hot.ban("mallory");
            Action like = Action.of("LIKE", "ann").id("like-1");
            rig.publish(List.of(
                    like,
                    like,
                    Action.of("LIKE", "bob").amount(3),
                    Action.of("LIKE", "mallory"),
                    Action.of("POKE", "ann")));
            rig.send("{\"type\":");
            rig.send(null);

            try (ActionConsumer consumer = rig.consumer("live").start(pipeline(hot))) {
                Await.until("all is consumed", () -> consumer.consumed() == 7);
                assertThat(consumer.lag()).isZero();
                assertThat(consumer.deadLetters()).isEqualTo(4);
            }
            assertThat(Rig.scores(hot)).isEqualTo(Map.of("ann", 2L, "bob", 6L));
            assertThat(rig.deadLetters())
                    .extracting(letter -> Rig.header(letter, "reason") + " " + Rig.header(letter, "detail"))
                    .hasSize(4)
                    .contains(
                            "REJECTED BANNED on board 'hot'",
                            "UNKNOWN_TYPE no rule names the type 'POKE'",
                            "UNREADABLE the record has no value");

            hot.delete();
            Leaderboard rebuilt = Leaderboard.builder("hot").build(store);
            try (ActionConsumer consumer = rig.consumer("rebuild").start(pipeline(rebuilt))) {
                Await.until("all is consumed again", () -> consumer.consumed() == 7);
            }
            assertThat(Rig.scores(rebuilt)).isEqualTo(Map.of("ann", 2L, "bob", 6L, "mallory", 2L));
        }
    }

    @Test
    void countsEveryRecordOnceAcrossReshards() {
        try (Rig rig = new Rig(2);
                RedisStore store = RedisStore.builder()
                        .keyPrefix(rig.topic)
                        .connect(RedisServer.shared().uri())) {
            Leaderboard hot = Leaderboard.builder("hot").build(store);
            List<Throwable> failures = new CopyOnWriteArrayList<>();
            Leaderboard consumed = Leaderboard.builder("hot")
                    .listener(new LeaderboardListener() {
                        @Override
                        public void onWrite(String board, SubmitResult result) {
                            result.failure().ifPresent(failures::add);
                        }
                    })
                    .build(store);
            rig.likes(100);

            try (ActionConsumer consumer = rig.consumer("live").start(pipeline(consumed))) {
                Await.until("the consumer has begun", () -> consumer.consumed() == 100);
                Threads.run(
                        2,
                        thread -> IntStream.of(2, 4, 8).forEach(shards -> {
                            if (thread == 0) {
                                BoardChange.of(hot).shards(shards).run();
                            } else {
                                IntStream.range(0, 30).forEach(i -> rig.likes(100));
                            }
                        }));
                rig.likes(900);
                Await.until("all is consumed", () -> consumer.consumed() >= 10_000 && consumer.lag() == 0);
            }

            assertThat(Rig.scores(hot).values()).hasSize(10).containsOnly(2_000L);
            assertThat(failures).isEmpty();
        }
    }

    @Test
    void refusesSettingsThatWouldBreakItsPromises() {
        ActionConsumerBuilder builder = ActionConsumer.builder("127.0.0.1:9", "actions", "group");

        assertThatThrownBy(() -> builder.property("enable.auto.commit", true))
                .hasMessageContaining("enable.auto.commit");
        assertThatThrownBy(() -> builder.deadLetterTopic("actions")).hasMessageContaining("must not be the topic");
        assertThatThrownBy(() -> builder.deadLetterTopic("dead letters")).hasMessageContaining("'dead letters'");
    }

    private static Pipeline pipeline(Leaderboard board) {
        return Pipeline.builder(board).rules("hot = LIKE * 2").build();
    }
}
