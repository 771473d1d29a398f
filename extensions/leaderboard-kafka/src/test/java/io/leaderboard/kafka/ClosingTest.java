package io.leaderboard.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Degradation;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Periods wait for the records that are still in the topic. */
class ClosingTest {
    private static final Instant MIDNIGHT = Instant.parse("2025-03-11T00:00:00Z");
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    @AutoClose
    private final Rig rig = new Rig(2);

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @AutoClose
    private final RedisStore store = RedisStore.connect(redis.uri());

    private final MovableClock clock = new MovableClock(MIDNIGHT.minusSeconds(600));
    private final List<String> winners = new CopyOnWriteArrayList<>();

    private final LeaderboardBuilder paying = Leaderboard.builder("hot")
            .clock(clock)
            .manualHousekeeping()
            .resets(Reset.never(), DAILY)
            .onClose("pay", done -> done.standings().findFirst().ifPresent(best -> winners.add(best.member())));

    @Test
    void aPeriodWaitsForAConsumerThatIsBeingRedeployed() {
        Leaderboard hot = paying.build(store);
        rig.publish(List.of(like("bob", 10)));
        consume(hot, "hot = LIKE", 1);
        clock.set(MIDNIGHT.minusSeconds(30));
        rig.publish(List.of(like("ann", 500)));
        clock.set(MIDNIGHT.plusSeconds(300));

        hot.housekeeping().run();
        assertThat(winners).isEmpty();
        assertThat(hot.view(DAILY).currentPeriod().previous().orElseThrow().isClosed())
                .isFalse();

        assertThat(consume(hot, "hot = LIKE", 1)).isZero();
        hot.housekeeping().run();
        assertThat(winners).containsExactly("ann");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hot = LIKE", "hot[room] = LIKE"})
    void moderatorsReachAPeriodThatWaitsForTheGroup(String rules) {
        Leaderboard hot = paying.build(store);
        rig.publish(List.of(
                like("banned", 900), like("suspended", 800), like("removed", 700), like("set", 600), like("ann", 5)));
        consume(hot, rules, 5);
        clock.set(MIDNIGHT.plusSeconds(300));
        hot.housekeeping().run();
        BoardPeriod yesterday = (rules.contains("room") ? hot.partition("7") : hot)
                .view(DAILY)
                .currentPeriod()
                .previous()
                .orElseThrow();

        hot.ban("banned");
        hot.suspend("suspended");
        yesterday.remove("removed");
        yesterday.set(Submission.of("set", 1));
        assertThat(Rig.scores(yesterday)).isEqualTo(Map.of("ann", 5L, "set", 1L));

        try (ActionConsumer consumer = start(hot, rules)) {
            awaitWinners(hot, 1);
            assertThat(consumer.failure()).isEmpty();
        }
        assertThat(winners).containsExactly("ann");
        hot.ban("ann");
        assertThat(yesterday.set(Submission.of("set", 2)).rejection()).contains(Rejection.PERIOD_CLOSED);
        assertThat(Rig.scores(yesterday)).isEqualTo(Map.of("ann", 5L, "set", 1L));
    }

    @Test
    void aFirstGroupDoesNotFillAPartitionAgainThatWasSettledAndDropped() {
        Leaderboard hot = paying.build(store);
        Action old = like("ann", 10);
        pipeline(hot, "hot[room] = LIKE").submit(old);
        clock.set(MIDNIGHT.plusSeconds(300));
        awaitWinners(hot, 1);
        hot.partition("7").delete();
        rig.publish(List.of(old, like("bob", 1)));

        assertThat(consume(hot, "hot[room] = LIKE", 2)).isOne();
        hot.housekeeping().run();

        assertThat(winners).containsExactly("ann");
        assertThat(Rig.scores(hot.partition("7"))).isEqualTo(Map.of("bob", 1L));
    }

    @Test
    void anIdleTopicDelaysNothingAndARecordThatComesLateIsRefused() {
        Leaderboard hot = paying.build(store);
        Action late = like("ann", 500);
        try (ActionConsumer consumer = start(hot, "hot = LIKE")) {
            rig.publish(List.of(like("bob", 10)));
            Await.until("it is stored", () -> consumer.consumed() == 1);
            clock.set(MIDNIGHT.plusSeconds(61));
            awaitWinners(hot, 1);

            rig.publish(List.of(late));
            Await.until("it is refused", () -> consumer.deadLetters() == 1);
        }
        assertThat(winners).containsExactly("bob");
    }

    @Test
    void partitionsAndAttemptsWaitTooAndADroppedPartitionIsNotSettledAgain() {
        Leaderboard hot = paying.maxAttempts(2, DAILY)
                .retention(Duration.ofHours(1))
                .dropIdlePartitionsAfter(Duration.ofHours(1))
                .build(store);
        rig.publish(List.of(like("bob", 10), like("ann", 1)));
        consume(hot, "hot[room] = LIKE", 2);
        Action late = like("eve", 900);
        rig.publish(List.of(like("ann", 20), like("bob", 1), like("bob", 700)));
        clock.advance(Duration.ofDays(2));

        hot.housekeeping().run();
        assertThat(hot.partitions()).containsExactly("7");
        assertThat(consume(hot, "hot[room] = LIKE", 3))
                .as("bob's third attempt")
                .isOne();
        clock.advance(Duration.ofHours(2));
        try (ActionConsumer consumer = start(hot, "hot[room] = LIKE")) {
            Await.until("the room is dropped", () -> {
                hot.housekeeping().run();
                return hot.partitions().findAny().isEmpty();
            });
            rig.publish(List.of(late));
            Await.until("the late record is read", () -> consumer.consumed() == 1);
            assertThat(consumer.deadLetters()).isOne();
        }
        hot.housekeeping().run();
        assertThat(winners).containsExactly("ann");
    }

    @Test
    void aReplayAfterTheLossOfEverythingRestoresAllDays() {
        Leaderboard hot = paying.build(store);
        try (ActionConsumer consumer = start(hot, "hot = LIKE")) {
            for (int day = 0; day < 4; day++) {
                clock.advance(Duration.ofDays(day == 0 ? 0 : 1));
                rig.publish(IntStream.range(0, 100)
                        .mapToObj(i -> like("m" + i % 10, 1))
                        .toList());
                long published = 100L * (day + 1);
                Await.until("the day is stored", () -> consumer.consumed() == published);
                awaitWinners(hot, day);
            }

            redis.ok("FLUSHALL");

            Await.until("all is replayed", () -> consumer.consumed() == 800);
            assertThat(consumer.deadLetters()).isZero();
        }
        assertThatThrownBy(hot.housekeeping()::run).hasMessageContaining("accept-loss");
        assertThat(Rig.scores(hot).values()).hasSize(10).containsOnly(40L);
        assertThat(winners).hasSize(3);
    }

    @Test
    @Tag("slow")
    void aBoardIsRebuiltWithItsGraceWhileHousekeepingRuns() {
        for (int day = 0; day < 4; day++) {
            rig.publish(IntStream.range(0, 10).mapToObj(i -> like("m" + i, 1)).toList());
            clock.advance(Duration.ofDays(1));
        }
        Leaderboard hot = paying.build(store);

        try (ActionConsumer consumer = rig.consumer("").maxRate(40).start(pipeline(hot, "hot = LIKE"))) {
            Await.until("all is read", () -> {
                hot.housekeeping().run();
                return consumer.consumed() == 40;
            });
        }

        assertThat(Rig.scores(hot).values()).hasSize(10).containsOnly(4L);
    }

    @Test
    void aGroupWhoseCheckpointIsLostHoldsThePeriodWithoutARunningConsumer() {
        Leaderboard hot = paying.build(store);
        rig.publish(List.of(like("ann", 1)));
        clock.set(MIDNIGHT.plusSeconds(300));
        consumeUntilCaughtUp(hot, 1);

        redis.cli("EVAL", "return redis.call('DEL', redis.call('KEYS', '*:checkpoints')[1])", "0");
        hot.housekeeping().run();
        assertThat(winners).isEmpty();

        consumeUntilCaughtUp(hot, 1);
        hot.housekeeping().run();
        assertThat(winners).containsExactly("ann");
    }

    @ParameterizedTest
    @Tag("slow")
    @ValueSource(ints = {0, 1})
    void recordsThatExpireUnreadStopPaymentsUntilTheLossIsAccepted(int readBefore) {
        Leaderboard hot = paying.build(store);
        rig.publish(Collections.nCopies(readBefore, like("ann", 1)));
        consumeUntilCaughtUp(hot, readBefore);
        rig.publish(List.of(like("ann", 500)));
        rig.expireAll(2);
        rig.publish(List.of(like("bob", 10)));
        clock.set(MIDNIGHT.plusSeconds(300));

        consume(hot, "hot = LIKE", 1);

        assertThatThrownBy(hot.housekeeping()::run).hasMessageContaining("accept-loss");
        assertThat(hot.top(1).degradations()).containsExactly(Degradation.DATA_LOST);
        assertThat(winners).isEmpty();
        hot.housekeeping().forgetLostShards();
        consumeUntilCaughtUp(hot, 0);
        hot.housekeeping().run();
        assertThat(winners).containsExactly("bob");
    }

    @Test
    void aGroupThatTakesOverRecordsTheLossOfWhatTheFirstLeftUnread() {
        Leaderboard hot = paying.build(store);
        rig.publish(List.of(like("ann", 1)));
        consumeUntilCaughtUp(hot, 1);
        rig.publish(List.of(like("ann", 500)));
        rig.expireAll(2);
        rig.publish(List.of(like("bob", 10)));
        clock.set(MIDNIGHT.plusSeconds(300));

        try (ActionConsumer consumer = rig.consumer("renamed").start(pipeline(hot, "hot = LIKE"))) {
            Await.until("it has read", () -> consumer.consumed() == 1);
        }

        assertThatThrownBy(hot.housekeeping()::run).hasMessageContaining("accept-loss");
        assertThat(winners).isEmpty();
    }

    @Test
    @Tag("slow")
    void inMemoryRecordsThatExpireUnreadStopTheConsumer() {
        try (LeaderboardStore memory = InMemoryStore.create()) {
            Leaderboard hot = paying.build(memory);
            consumeUntilCaughtUp(hot, 0);
            rig.publish(List.of(like("ann", 500)));
            rig.expireAll(2);

            try (ActionConsumer consumer = start(hot, "hot = LIKE")) {
                Await.until("it stops", () -> consumer.state() == ActionConsumer.State.STOPPED);
                assertThat(consumer.failure().orElseThrow()).hasMessageContaining("deleted before they were scored");
            }

            rig.publish(List.of(like("bob", 10)));
            try (ActionConsumer consumer = rig.consumer("new").start(pipeline(hot, "hot = LIKE"))) {
                Await.until("a new group goes on", () -> consumer.consumed() == 1);
            }
        }
    }

    @Test
    void aConsumerThatWasStillOnTheOldTopicDoesNotHoldTheBoardBackAfterASwitch() {
        Leaderboard hot = paying.build(store);
        CompletableFuture<Boolean> inItsBatch = new CompletableFuture<>();
        CompletableFuture<Boolean> switched = new CompletableFuture<>();
        rig.publish(List.of(like("ann", 1)));
        try (Rig mirror = new Rig(1);
                ActionConsumer old = rig.consumer("")
                        .property("max.poll.interval.ms", 1_000)
                        .decoder(record -> {
                            inItsBatch.complete(true);
                            switched.completeOnTimeout(true, 30, TimeUnit.SECONDS)
                                    .join();
                            return like("ann", 1);
                        })
                        .start(pipeline(hot, "hot = LIKE"))) {
            Await.until("the old consumer is busy", inItsBatch::isDone);
            mirror.publish(List.of(like("bob", 10)));
            try (ActionConsumer next = Rig.quick(ActionConsumer.builder(mirror.servers, mirror.topic, rig.topic))
                    .startAt(Instant.EPOCH)
                    .start(pipeline(hot, "hot = LIKE"))) {
                Await.until("the mirror is read", () -> next.consumed() == 1);
                switched.complete(true);
                Await.until("the old consumer stops", () -> old.state() == ActionConsumer.State.STOPPED);

                clock.set(MIDNIGHT.plusSeconds(300));
                awaitWinners(hot, 1);
            }
        }
        assertThat(winners).containsExactly("bob");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void anEvictedShardIsNotReplayedAndStopsPayments(int shards) {
        Leaderboard hot = paying.shards(shards).build(store);
        List<Action> likes =
                IntStream.range(0, 10).mapToObj(i -> like("m" + i, 1)).toList();
        try (ActionConsumer consumer = start(hot, "hot = LIKE")) {
            rig.publish(likes);
            Await.until("they are stored", () -> consumer.consumed() == 10);

            redis.cli("EVAL", "return redis.call('DEL', unpack(redis.call('KEYS', '*:hot:0:*')))", "0");
            clock.set(MIDNIGHT.plusSeconds(300));
            rig.publish(likes);

            if (shards == 1) {
                Await.until("it goes on", () -> consumer.consumed() == 20);
                assertThat(hot.top(1).degradations()).containsExactly(Degradation.DATA_LOST);
            } else {
                Await.until("it pauses", () -> consumer.state() == ActionConsumer.State.PAUSED);
                assertThat(consumer.failure().orElseThrow()).hasMessageContaining("lost shard 0");
            }
            assertThatThrownBy(hot.housekeeping()::run).hasMessageContaining("forgetLostShards");
            assertThat(consumer.replays()).isZero();
        }
        assertThat(winners).isEmpty();
    }

    @Test
    void aFirstGroupOpensNoClosedPeriodForModerators() {
        Leaderboard hot = paying.build(store);
        hot.submit("ann", 10);
        hot.submit("bob", 5);
        BoardPeriod first = hot.view(DAILY).currentPeriod();
        clock.set(MIDNIGHT.plusSeconds(300));
        awaitWinners(hot, 1);
        rig.publish(List.of(like("ann", 1), like("bob", 1), like("eve", 1)));
        consume(hot, "hot = LIKE", 3);

        hot.ban("ann");
        hot.suspend("bob");

        assertThat(first.remove("bob")).isFalse();
        assertThat(first.isClosed()).isTrue();
        assertThat(Rig.scores(first)).isEqualTo(Map.of("ann", 10L, "bob", 5L));
        assertThat(Rig.scores(hot.view(DAILY))).isEqualTo(Map.of("eve", 1L));
    }

    private void consumeUntilCaughtUp(Leaderboard board, int records) {
        Feeds feeds = new Feeds(BoardHandle.behind(board).board().known());
        try (ActionConsumer consumer = start(board, "hot = LIKE")) {
            Await.until(
                    "the group is at the end",
                    () -> consumer.consumed() == records
                            && feeds.statuses().join().stream()
                                    .anyMatch(status -> status.storedUntil().equals(clock.instant())));
        }
    }

    private Action like(String member, long amount) {
        return Action.of("LIKE", member).amount(amount).at(clock.instant()).attribute("room", "7");
    }

    private ActionConsumer start(Leaderboard board, String rules) {
        return rig.consumer("").start(pipeline(board, rules));
    }

    /** Returns the number of dead letters. */
    private long consume(Leaderboard board, String rules, int records) {
        try (ActionConsumer consumer = start(board, rules)) {
            Await.until("the records are stored", () -> consumer.consumed() == records);
            return consumer.deadLetters();
        }
    }

    private void awaitWinners(Leaderboard board, int count) {
        Await.until("the days are settled", () -> {
            board.housekeeping().run();
            return winners.size() == count;
        });
    }

    private static Pipeline pipeline(Leaderboard board, String rules) {
        return Pipeline.builder(board).rules(rules).build();
    }
}
