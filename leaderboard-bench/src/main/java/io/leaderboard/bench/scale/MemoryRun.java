package io.leaderboard.bench.scale;

import static io.leaderboard.bench.report.Table.count;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;

/** Grows one board in the in-memory store, and measures it at each size. */
final class MemoryRun {
    private final Plan plan;
    private final Leaderboard board;
    private final long emptyBytes;
    private int members;

    MemoryRun(Plan plan, LeaderboardStore store) {
        this.plan = plan;
        board = plan.board(store);
        emptyBytes = liveHeap();
    }

    Stage measureAt(int size) {
        Output.progress("memory, " + count(size) + " members");
        boolean cold = members == 0;
        double added = size - members;
        double cpuBefore = Machine.cpuSeconds();
        Stopwatch watch = Stopwatch.start();
        Members.fill(board, members, size);
        double perSecond = added * 1e9 / watch.now();
        double micros = (Machine.cpuSeconds() - cpuBefore) * 1e6 / added;
        members = size;
        Stage stage = new Stage(Store.MEMORY, size, new Stage.Fill(liveHeap() - emptyBytes, perSecond, null, micros));
        if (plan.parts().contains(Plan.Part.CALLS)) {
            if (cold) {
                Calls.time(board, members, plan.callLength());
            }
            stage.calls().addAll(Calls.time(board, members, plan.callLength()));
        }
        return stage;
    }

    private static long liveHeap() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
