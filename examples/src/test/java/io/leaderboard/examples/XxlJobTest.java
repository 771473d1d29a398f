package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.xxl.job.core.context.XxlJobContext;
import com.xxl.job.core.context.XxlJobHelper;
import com.xxl.job.core.executor.XxlJobExecutor;
import com.xxl.job.core.handler.annotation.XxlJob;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.testkit.MovableClock;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Housekeeping as an XXL-Job handler, registered and called as an executor does for a sharding broadcast. */
class XxlJobTest {
    private final MovableClock clock = new MovableClock(Instant.parse("2025-06-01T12:00:00Z"));
    private final List<String> settled = new ArrayList<>();
    private final Leaderboard board = Leaderboard.builder("gifts")
            .resets(Reset.daily(ZoneOffset.UTC))
            .onClose("rewards", settlement -> settled.add(settlement.partition().orElseThrow()))
            .clock(clock)
            .manualHousekeeping()
            .build(InMemoryStore.create());

    @XxlJob("leaderboardHousekeeping")
    public void keepHouse() {
        board.housekeeping().run(XxlJobHelper.getShardIndex(), XxlJobHelper.getShardTotal());
    }

    @Test
    void threeExecutorsSettleEachRoomOnce() throws Exception {
        List<String> rooms = IntStream.range(0, 60).mapToObj(i -> "room-" + i).toList();
        rooms.forEach(room -> board.partition(room).submit("ann", 1));
        clock.advance(Duration.ofDays(1));
        new Registrar().register(this, XxlJobTest.class.getMethod("keepHouse"));

        for (int shard = 0; shard < 3; shard++) {
            int before = settled.size();
            XxlJobContext.setXxlJobContext(new XxlJobContext(1, "", null, shard, 3));
            XxlJobExecutor.loadJobHandler("leaderboardHousekeeping").execute();
            assertThat(settled.size() - before)
                    .as("the share of executor %s", shard)
                    .isBetween(5, 40);
        }
        assertThat(settled).containsExactlyInAnyOrderElementsOf(rooms);
    }

    /** Starting an executor would listen on every address and call an admin server. */
    private static final class Registrar extends XxlJobExecutor {
        void register(Object bean, Method method) {
            registJobHandler(method.getAnnotation(XxlJob.class), bean, method);
        }
    }
}
