package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisSentinel;
import io.leaderboard.testkit.RedisServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A {@link RewardWorkload} through faults in a seeded order. No handler may get standings that lack an acknowledged write. */
@Timeout(600)
class RewardHistoryTest {
    private enum Fault {
        ROLLBACK,
        ROLLBACK_AS_THE_DAY_ENDS,
        FLUSH,
        FLUSH_AS_THE_DAY_ENDS
    }

    private final Random random = new Random(Workload.SEED);

    @Test
    void throughRollbacksAndFlushes() {
        loseData(1);
    }

    @Test
    @Tag("slow")
    void throughRoundsOfRollbacksAndFlushes() {
        loseData(4);
    }

    @Test
    @Tag("slow")
    void throughPlannedFailovers() {
        try (RedisSentinel servers = RedisSentinel.start();
                RewardWorkload load = new RewardWorkload(servers.uri())) {
            load.play();
            servers.beginSwitchOver();
            servers.awaitPromotion();
            load.play();
            load.endTheDayAndAwaitRewards();
            servers.replica().awaitInStep(servers.primary());
            load.awaitProtection();

            load.play();
            Await.until(
                    "Sentinel fails back",
                    () -> servers.sentinel()
                            .cli("SENTINEL", "FAILOVER", "boards")
                            .equals("OK"));
            load.endTheDay();
            servers.primary().awaitInStep(servers.replica());
            load.play();
            load.endTheDayAndAwaitRewards();

            assertThat(load.showsLoss()).isFalse();
            assertThat(load.finish()).isEmpty();
        }
    }

    @Test
    void theCheckerFailsIfALossIsAcceptedWithoutARepair() {
        try (RedisServer server = RedisServer.start();
                RewardWorkload load = new RewardWorkload(server.uri());
                LeaderboardStore operator = RedisStore.connect(server.uri())) {
            load.play();
            server.ok("FLUSHALL");
            Await.until("the loss is noticed", load::showsLoss);
            load.play();
            Leaderboard.open(operator, "race").housekeeping().forgetLostShards();
            load.endTheDayAndAwaitRewards();

            assertThat(load.finish()).anyMatch(wrong -> wrong.endsWith("without an acknowledged write"));
        }
    }

    private void loseData(int rounds) {
        try (RedisServer server = RedisServer.start();
                RewardWorkload load = new RewardWorkload(server.uri())) {
            List<Fault> faults = new ArrayList<>(List.of(Fault.values()));
            for (int round = 0; round < rounds; round++) {
                Collections.shuffle(faults, random);
                for (Fault fault : faults) {
                    load.play();
                    server.ok("SAVE");
                    load.play();
                    if (fault == Fault.ROLLBACK_AS_THE_DAY_ENDS || fault == Fault.FLUSH_AS_THE_DAY_ENDS) {
                        load.endTheDay();
                    }
                    if (fault == Fault.ROLLBACK || fault == Fault.ROLLBACK_AS_THE_DAY_ENDS) {
                        server.restart();
                    } else {
                        server.ok("FLUSHALL");
                    }
                    load.endTheDay();
                    load.repair();
                    load.play();
                    load.endTheDayAndAwaitRewards();
                }
            }
            assertThat(load.finish()).as("seed %d", Workload.SEED).isEmpty();
        }
    }
}
