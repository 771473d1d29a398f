package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.keys;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A {@link Workload} on one server, through faults in a seeded order. Each lasts until it has been felt. */
@Timeout(300)
class FaultHistoryTest {
    private static final Duration TIMEOUT = Duration.ofMillis(400);

    private enum Fault {
        CUT_BEFORE_A_COMMAND,
        CUT_AFTER_A_COMMAND,
        CUT_INSIDE_A_REPLY,
        LATE_REPLIES,
        SILENT_CONNECTIONS,
        FROZEN_SERVER,
        FLUSHED_SCRIPTS,
        KILL_AND_RESTART,
        FULL_SERVER,
        MISSING_PARTNER_KEY,
        CLOCK_JUMPS_AHEAD,
        CLOCK_JUMPS_BACK,
        INTERRUPTS,
        CLOSE_UNDER_LOAD,
        CLOSE_WHILE_FROZEN
    }

    private final Random random = new Random(Workload.SEED);

    @AutoClose
    private final RedisServer server = RedisServer.start("--appendonly", "yes", "--appendfsync", "always");

    @AutoClose
    private final FaultProxy proxy = FaultProxy.to(server);

    @Test
    @Tag("slow")
    void everyPromiseHoldsThroughEachFault() {
        run("EXACT", Leaderboard.builder("steps"), 1);
    }

    @Test
    void everyPromiseHoldsThroughEachFaultWithMetadataAttemptsAndRevocations() {
        run(
                "metadata, attempts and revocations",
                Leaderboard.builder("steps")
                        .keepMetadata()
                        .keepSubmissions(Duration.ofDays(300))
                        .maxAttempts(WriteHistory.WRITES_PER_MEMBER, Reset.never()),
                1);
    }

    @Test
    void everyPromiseHoldsThroughEachFaultWithAnExactTop() {
        run("exactTop", Leaderboard.builder("steps").exactTop(30), 1);
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void everyPromiseHoldsThroughRoundsOfFaults(ScoreEncoding encoding) {
        run(encoding.name(), Leaderboard.builder("steps").encoding(encoding), 3);
    }

    /** The server knows a repeated batch by its writer's record, so removing the records switches that check off. */
    @Test
    void theCheckerFailsWithTheDuplicateCheckOff() {
        RedisStoreBuilder patient = RedisStore.builder().timeout(Duration.ofSeconds(60));
        try (Workload load = new Workload(patient, proxy.uri(), ScoreEncoding.EXACT)) {
            for (int round = 0; round < 3; round++) {
                load.awaitProgress();
                proxy.delayReplies(Duration.ofMillis(300));
                Await.until("the writers wait for their replies", this::isQuiet);
                proxy.goDown();
                for (String state : keys(server, "*:state")) {
                    server.cli("HKEYS", state)
                            .lines()
                            .filter(field -> field.startsWith("w:"))
                            .forEach(record -> server.cli("HDEL", state, record));
                }
                proxy.heal();
            }
            load.awaitProgress();

            assertThat(load.finish(List.of(server)).violations()).anyMatch(found -> found.startsWith("counted twice"));
        }
    }

    @Test
    void theCheckerFailsIfPartnerKeysDisagree() {
        RedisStoreBuilder patient = RedisStore.builder().timeout(Duration.ofSeconds(60));
        try (Workload load = new Workload(patient, proxy.uri(), ScoreEncoding.EXACT)) {
            load.awaitProgress();
            load.stop();
            server.cli("HSET", keys(server, "*:all:index").get(0), "stranger", "0".repeat(16));

            assertThatThrownBy(() -> load.finish(List.of(server)))
                    .hasMessageContaining("the sorted set matches its index");
        }
    }

    private boolean isQuiet() {
        long before = proxy.replyBytes();
        server.cli("PING");
        return proxy.replyBytes() == before;
    }

    private void run(String name, LeaderboardBuilder board, int rounds) {
        try (Workload load = new Workload(RedisStore.builder().timeout(TIMEOUT), proxy.uri(), board)) {
            List<Fault> faults = new ArrayList<>(List.of(Fault.values()));
            load.awaitProgress();
            for (int round = 0; round < rounds; round++) {
                Collections.shuffle(faults, random);
                for (Fault fault : faults) {
                    try {
                        cause(fault, load);
                        load.awaitProgress();
                        load.compareMirror();
                    } catch (AssertionError e) {
                        throw new AssertionError(fault + ", seed " + Workload.SEED + ": " + e.getMessage(), e);
                    }
                }
            }
            WriteHistory.Verdict verdict = load.finish(List.of(server));

            Workload.assertSoundAndComplete(name + " through " + rounds * faults.size() + " faults", verdict);
            assertThat(verdict.refused()).isPositive();
            assertThat(verdict.unknown()).isPositive();
        }
    }

    private void cause(Fault fault, Workload load) {
        switch (fault) {
            case CUT_BEFORE_A_COMMAND -> cutRepeatedly(() -> proxy.cutBeforeNext("EVAL"));
            case CUT_AFTER_A_COMMAND -> cutRepeatedly(() -> proxy.cutAfterNext("EVAL"));
            case CUT_INSIDE_A_REPLY -> cutRepeatedly(() -> proxy.tearNextReply(1 + random.nextInt(40)));
            case LATE_REPLIES -> {
                load.awaitFailure(Reason.UNAVAILABLE, () -> proxy.delayReplies(TIMEOUT.multipliedBy(2)));
                proxy.heal();
            }
            case SILENT_CONNECTIONS -> load.awaitFailure(Reason.UNAVAILABLE, proxy::silenceOpenConnections);
            case FROZEN_SERVER -> {
                load.awaitFailure(Reason.UNAVAILABLE, server::freeze);
                server.thaw();
            }
            case FLUSHED_SCRIPTS -> server.ok("SCRIPT", "FLUSH");
            case KILL_AND_RESTART -> server.restart();
            case FULL_SERVER -> {
                load.awaitFailure(Reason.OUT_OF_MEMORY, () -> server.ok("CONFIG", "SET", "maxmemory", "1"));
                server.ok("CONFIG", "SET", "maxmemory", "0");
            }
            case MISSING_PARTNER_KEY -> {
                List<String> partners = new ArrayList<>(keys(server, "*:steps:*:all:*"));
                partners.addAll(keys(server, "*:steps:*:state"));
                partners.addAll(keys(server, "*:steps:*:submissions"));
                partners.addAll(keys(server, "*:steps:*:logged"));
                String key = partners.get(random.nextInt(partners.size()));
                load.awaitFailure(Reason.DAMAGED, () -> server.ok("RENAME", key, "backup"));
                assertThat(server.cli("RENAMENX", "backup", key))
                        .as("nothing has made %s again", key)
                        .isEqualTo("1");
            }
            case CLOCK_JUMPS_AHEAD -> load.clock.advance(Duration.ofHours(1L + random.nextInt(100)));
            case CLOCK_JUMPS_BACK -> load.clock.advance(Duration.ofHours(-1L - random.nextInt(100)));
            case INTERRUPTS ->
                load.awaitFailure(Reason.INTERRUPTED, () -> {
                    for (int i = 0; i < 10; i++) {
                        load.interrupt();
                        server.cli("PING");
                    }
                });
            case CLOSE_UNDER_LOAD -> {
                int store = random.nextInt(2);
                load.awaitFailure(Reason.CLOSED, () -> load.closeStore(store));
                load.open(store);
            }
            case CLOSE_WHILE_FROZEN -> {
                int store = random.nextInt(2);
                server.freeze();
                load.awaitFailure(Reason.CLOSED, () -> load.closeStore(store));
                server.thaw();
                load.open(store);
            }
        }
    }

    private void cutRepeatedly(Runnable cutOnce) {
        for (int i = 0; i < 5; i++) {
            int before = proxy.cuts();
            cutOnce.run();
            Await.until("a connection is cut", () -> proxy.cuts() > before);
        }
    }
}
