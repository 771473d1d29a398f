package io.leaderboard.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.model.period.SystemClock;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.ServerTime;
import io.leaderboard.internal.spi.ShardStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A member's later write does not pass one that waits for the store. */
@Timeout(30)
class WriteOrderTest {
    private static final Instant START = Instant.parse("2025-06-01T00:00:00Z");

    @AutoClose
    private final LeaderboardStore store = InMemoryStore.create();

    // The next operation on each of these parts of the store waits for the answer.
    private final Queue<Class<?>> slowParts = new ArrayDeque<>();
    private final CompletableFuture<Boolean> answer = new CompletableFuture<>();

    @Test
    void whileTheHandleLearnsOfANewSeason() {
        MovableClock clock = new MovableClock(START);
        Instant second = START.plus(Duration.ofDays(1));
        Reset.Seasons known = Reset.season("first", START, second);
        Leaderboard board = define().clock(clock).resets(known).build(slowed(store));
        define().clock(clock)
                .resets(known.then("second", second, second.plus(Duration.ofDays(1))))
                .build(store);
        clock.advance(Duration.ofHours(25));

        slowParts.add(Registry.class);
        CompletionStage<SubmitResult> first = board.async().submit("ann", 1);
        // The handle hears of the season in another way, so the next write has nothing to ask.
        BoardHandle.behind(board).board().registration().seasons().reload().join();
        CompletionStage<SubmitResult> next = board.async().submit("ann", 2);

        assertInOrder(board, first, next);
    }

    @Test
    void whileAnEarlierWriteIsOnItsWayToAShardThatHasBeenSplit() {
        Leaderboard board = define().build(slowed(store));

        slowParts.add(ShardStore.class);
        CompletionStage<SubmitResult> first = board.async().submit("ann", 1);
        BoardChange.of(define().build(store)).shards(4).run();
        assertThat(board.size()).isZero();
        CompletionStage<SubmitResult> next = board.async().submit("ann", 2);

        assertInOrder(board, first, next);
    }

    @Test
    void whileTheHandleAsksWhetherItsClockIsAhead() {
        MovableClock own = new MovableClock(START);
        MovableClock estimate = new MovableClock(START);
        ServerTime time = new ServerTime() {
            @Override
            public OptionalLong millis() {
                return OptionalLong.of(estimate.millis());
            }
        };
        Leaderboard board = define().aggregation(Aggregation.SUM)
                .clock(new SystemClock(own))
                .resets(Reset.rolling(Duration.ofHours(1), Duration.ofMinutes(10)))
                .build(slowed(new TimedStore(store, time)));
        // The estimate lags like this after the machine has been suspended.
        own.advance(Duration.ofHours(3));

        slowParts.add(ServerTime.class);
        CompletionStage<SubmitResult> first = board.async().submit("ann", 1);
        estimate.advance(Duration.ofHours(3));
        CompletionStage<SubmitResult> next = board.async().set("ann", 2);

        assertInOrder(board, first, next);
    }

    @Test
    void whileAnEarlierWriteWaitsForAShardThatAnotherCallerOpens() {
        Leaderboard room = define().build(slowed(store)).partition("room");

        slowParts.add(Registry.class);
        CompletionStage<SubmitResult> first = room.async().submit("ann", 1);
        BoardHandle.behind(define().build(store).partition("room"))
                .shardSet()
                .openings()
                .open()
                .join();
        CompletionStage<SubmitResult> next = room.async().submit("ann", 2);

        assertInOrder(room, first, next);
    }

    private LeaderboardStore slowed(LeaderboardStore fast) {
        return new InterceptedStore(
                fast,
                (operation, arguments, real) -> slowParts.remove(operation.getDeclaringClass())
                        ? answer.thenCompose(ignored -> real.get())
                        : real.get());
    }

    private void assertInOrder(
            Leaderboard board, CompletionStage<SubmitResult> first, CompletionStage<SubmitResult> next) {
        assertThat(slowParts).isEmpty();
        answer.complete(true);

        assertThat(first.toCompletableFuture().join().previousScore()).isEmpty();
        assertThat(next.toCompletableFuture().join().previousScore()).contains(Score.of(1));
        assertThat(board.entry("ann").orElseThrow().score()).isEqualTo(Score.of(2));
    }

    private static LeaderboardBuilder define() {
        return Leaderboard.builder("order").aggregation(Aggregation.LATEST).manualHousekeeping();
    }

    private record TimedStore(LeaderboardStore real, ServerTime time) implements LeaderboardStore {
        @Override
        public Backend backend() {
            Backend parts = real.backend();
            return new Backend(
                    parts.shards(),
                    parts.admin(),
                    parts.tables(),
                    parts.moves(),
                    parts.changes(),
                    parts.registry(),
                    parts.leases(),
                    parts.snapshots(),
                    parts.friends(),
                    parts.quotas(),
                    parts.seats(),
                    parts.rosters(),
                    parts.checkpoints(),
                    time,
                    parts.nodes(),
                    parts.scheduler(),
                    parts.backlogs());
        }

        @Override
        public void close() {
            real.close();
        }
    }
}
