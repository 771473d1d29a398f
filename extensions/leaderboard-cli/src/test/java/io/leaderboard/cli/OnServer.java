package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Reset;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A server that is emptied for each test. */
abstract class OnServer {
    static final Instant MONDAY = Instant.parse("2025-03-10T12:00:00Z");
    static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    @AutoClose
    static RedisServer server;

    @AutoClose
    final RedisStore store =
            RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());

    @BeforeAll
    static void start() {
        server = RedisServer.start();
    }

    @BeforeEach
    void empty() {
        server.ok("FLUSHALL");
    }

    static LeaderboardBuilder define(String name) {
        return Leaderboard.builder(name).manualHousekeeping();
    }

    /** The words of the command are separated by spaces. */
    static Run run(String command) {
        return Run.of(server.uri(), "", command.split(" ", -1));
    }

    static String succeed(String command) {
        Run run = run(command);
        assertThat(run.exitCode()).as("%s: %s%s", command, run.out(), run.err()).isZero();
        return run.out();
    }
}
