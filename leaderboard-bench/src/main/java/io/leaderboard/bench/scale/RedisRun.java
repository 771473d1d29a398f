package io.leaderboard.bench.scale;

import static io.leaderboard.bench.report.Table.count;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.bench.scale.Plan.Part;
import java.util.ArrayList;
import java.util.List;

/** Grows one board on an empty server or cluster, and measures it at each size. */
final class RedisRun {
    private static final int PAGES_ALONE_HEAD_START = 16;

    private final Plan plan;
    private final Store store;
    private final Probe probe;
    private final Leaderboard board;
    private final Leaderboard served;
    private final long emptyBytes;
    private int members;

    RedisRun(Plan plan, Store store, LeaderboardStore connection, Probe probe) {
        this.plan = plan;
        this.store = store;
        this.probe = probe;
        board = plan.board(connection);
        served = plan.served(board, connection);
        emptyBytes = probe.usedMemory();
    }

    /** Searches run once, on the plan's first Redis store at the largest size. */
    Stage measureAt(int size) {
        boolean cold = members == 0;
        Stage stage = growTo(size);
        if (plan.parts().contains(Part.CALLS)) {
            progress("timing single calls");
            if (cold) {
                Calls.time(board, members, plan.callLength().multipliedBy(2));
            }
            watch(stage, "single calls", () -> stage.calls().addAll(Calls.time(board, members, plan.callLength())));
        }
        Load mixed = new Load(served, members, plan.mix(), 1, probe);
        if (plan.parts().contains(Part.MIXED)) {
            progress("mixed load at " + count(plan.rate()) + "/s");
            mixed.run(plan.rate(), cold ? plan.loadLength() : plan.callLength().multipliedBy(2));
            watch(stage, "mixed load", () -> stage.loads().add(mixed.run(plan.rate(), plan.loadLength())));
        }
        if (size == plan.largest(store) && store == plan.stores().get(0)) {
            if (plan.parts().contains(Part.LIMIT)) {
                stage.searches().add(search(mixed, plan.rate()));
            }
            if (plan.parts().contains(Part.PAGES)) {
                Load pages = new Load(
                        served, members, Mix.PAGES, Runtime.getRuntime().availableProcessors(), probe);
                stage.searches().add(search(pages, plan.rate() * PAGES_ALONE_HEAD_START));
            }
        }
        return stage;
    }

    private Stage growTo(int size) {
        int from = members;
        members = size;
        progress("filling");
        double serverBefore = probe.cpuSeconds();
        double clientBefore = Machine.cpuSeconds();
        Stopwatch watch = Stopwatch.start();
        ScriptCalls scripts = ScriptCalls.during("filling", probe, () -> Members.fill(board, from, size));
        double added = size - from;
        Stage.Fill fill = new Stage.Fill(
                probe.usedMemory() - emptyBytes,
                added * 1e9 / watch.now(),
                (probe.cpuSeconds() - serverBefore) * 1e6 / added,
                (Machine.cpuSeconds() - clientBefore) * 1e6 / added);
        Stage stage = new Stage(store, size, fill);
        stage.scripts().add(scripts);
        return stage;
    }

    private Stage.Search search(Load load, int firstRate) {
        // Otherwise the JIT, or a snapshot that has long expired, could break the first step and misdirect the rest.
        load.run(firstRate, plan.stepLength());
        List<Load.Result> steps = new ArrayList<>();
        Limit limit = Limit.search(firstRate, rate -> {
            progress("trying " + load.mix().title() + " at " + count(rate) + "/s");
            Load.Result step = load.run(rate, plan.stepLength());
            steps.add(step);
            return step.keepsP99Under(Limit.P99_MILLIS);
        });
        return new Stage.Search(load.mix().title(), limit, steps);
    }

    private void watch(Stage stage, String phase, Runnable work) {
        stage.scripts().add(ScriptCalls.during(phase, probe, work));
    }

    private void progress(String activity) {
        Output.progress(store.title() + ", " + count(members) + " members: " + activity);
    }
}
