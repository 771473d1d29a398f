package io.leaderboard.cache;

import static java.time.Duration.ofSeconds;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Submission;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.Nanos;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.redis.RedisStoreBuilder;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** A store and a clock that stands still. Snapshots age, here and in the store, only when a test says so. */
abstract class Fixture {
    static final Instant START = Instant.parse("2025-06-01T12:00:00Z");
    static final Duration TTL = ofSeconds(10);

    final MovableClock clock = new MovableClock(START);
    final LeaderboardStore store = InMemoryStore.create(clock);

    SnapshotCacheBuilder local() {
        return SnapshotCache.builder()
                .ttl(TTL)
                .jitter(Duration.ZERO)
                .timeout(ofSeconds(40))
                .ticker(() -> Nanos.of(clock.instant()));
    }

    SnapshotCacheBuilder shared() {
        return local().sharedIn(store);
    }

    LeaderboardBuilder define(String name) {
        return Leaderboard.builder(name).clock(clock);
    }

    Leaderboard board(int members) {
        return fill(define("steps").build(store), members);
    }

    /** Ranks m1 to m{count} in that order, with scores from {@code count} down to 1. */
    static Leaderboard fill(Leaderboard board, int count) {
        board.submitAll(IntStream.rangeClosed(1, count)
                .mapToObj(i -> Submission.of("m" + i, count + 1L - i))
                .toList());
        return board;
    }

    static List<String> members(RankPage page) {
        return page.entries().stream().map(RankEntry::member).toList();
    }

    static RedisStoreBuilder redis() {
        return RedisStore.builder().keyPrefix("t" + Names.randomToken()).timeout(ofSeconds(30));
    }

    static <T> T await(CompletionStage<T> stage) {
        return stage.toCompletableFuture().orTimeout(60, TimeUnit.SECONDS).join();
    }

    /** Returns how often a server has run a command, in scripts too. */
    static long calls(RedisServer server, String command) {
        String start = "cmdstat_" + command + ":calls=";
        return server.cli("INFO", "commandstats")
                .lines()
                .filter(line -> line.startsWith(start))
                .mapToLong(line -> Long.parseLong(line.substring(start.length(), line.indexOf(','))))
                .sum();
    }
}
