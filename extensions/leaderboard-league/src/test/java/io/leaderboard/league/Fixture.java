package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.internal.value.Names;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;

/** A weekly league with cohorts of three, of whom one goes up. */
abstract class Fixture {
    static final Instant MONDAY = Instant.parse("2025-06-02T00:00:00Z");
    static final Duration WEEK = Duration.ofDays(7);

    final MovableClock clock = new MovableClock(MONDAY);
    final String prefix = "t" + Names.randomToken();
    final List<String> paid = new ArrayList<>();
    LeaderboardStore store = InMemoryStore.create();

    @AfterEach
    void close() {
        store.close();
    }

    void useRedis(RedisServer server) {
        store.close();
        store = RedisStore.builder()
                .keyPrefix(prefix)
                .timeout(Duration.ofSeconds(60))
                .connect(server.uri());
    }

    void useRedisIf(boolean onRedis) {
        if (onRedis) {
            useRedis(RedisServer.shared());
        }
    }

    /** Lets members join in this order, each with a lower score than the one before. */
    static void playInOrder(League league, String... members) {
        for (int i = 0; i < members.length; i++) {
            league.submit(members[i], 100 - i);
        }
    }

    static String standings(League league, String member) {
        return standings(league.cohortOf(member).orElseThrow());
    }

    /** Returns a cohort's id, and its members with their scores and moves. */
    static String standings(Cohort cohort) {
        return cohort.id()
                + cohort.ranking().stream()
                        .map(entry -> " " + entry.member() + "=" + entry.score()
                                + switch (cohort.moveOf(entry.member())) {
                                    case PROMOTED -> "^";
                                    case STAYS -> "";
                                    case DEMOTED -> "v";
                                })
                        .collect(Collectors.joining());
    }

    League restart() {
        store.close();
        store = InMemoryStore.create();
        clock.set(MONDAY);
        paid.clear();
        return paying().build(store);
    }

    /** Runs one call on an instance, and before each of its operations in turn a whole call on another instance. */
    void atEachStep(Consumer<League> before, Consumer<League> slow, Consumer<League> between, Consumer<League> check) {
        for (int step = 1; ; step++) {
            League other = restart();
            before.accept(other);
            AtomicInteger left = new AtomicInteger(Integer.MAX_VALUE);
            League interrupted = paying().build(new InterceptedStore(store, (operation, arguments, real) -> {
                if (left.decrementAndGet() == 0) {
                    between.accept(other);
                }
                return real.get();
            }));
            left.set(step);
            slow.accept(interrupted);
            if (left.get() > 0) {
                assertThat(step).isGreaterThan(2);
                return;
            }
            try {
                check.accept(other);
            } catch (AssertionError e) {
                throw new AssertionError("at step " + step + ": " + e.getMessage(), e);
            }
        }
    }

    LeagueBuilder define() {
        return League.builder("weekly")
                .tiers("bronze", "silver", "gold")
                .cohortSize(3)
                .promote(1)
                .demote(0)
                .reset(Reset.weekly(ZoneOffset.UTC))
                .clock(clock)
                .manualHousekeeping();
    }

    LeagueBuilder paying() {
        return define().onClose(
                        "pay",
                        cohort -> cohort.ranking().stream()
                                .forEach(entry -> paid.add(cohort.id() + " " + entry.member())));
    }

    /** Returns the league's board of scores, as the command line sees it. */
    Leaderboard scores() {
        return Leaderboard.builder("league:weekly")
                .resets(Reset.weekly(ZoneOffset.UTC))
                .clock(clock)
                .manualHousekeeping()
                .build(store);
    }
}
