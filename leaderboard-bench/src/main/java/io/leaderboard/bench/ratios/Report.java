package io.leaderboard.bench.ratios;

import static io.leaderboard.bench.report.Table.count;
import static io.leaderboard.bench.report.Table.number;

import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Spread;
import io.leaderboard.bench.report.Table;
import java.util.List;

/** A run, as it is printed and saved. */
record Report(Machine machine, int members, Forks forks, List<Finding> rows, Figures figures) {
    String markdown() {
        Schedule schedule = forks.schedule();
        return "%s members; %s rounds of %s ms a contender. %s\n\n"
                        .formatted(count(members), schedule.rounds(), schedule.turnMillis(), machine.summary())
                + ratios()
                + contenders();
    }

    private Table ratios() {
        Table table = new Table("Work", ">Library", "Against", ">Its figure", ">Result", ">Spread", ">Goal", "Verdict");
        for (Finding row : rows) {
            Finding.Peer peer = row.peer();
            Spread result = row.result();
            table.add(
                    row.title(),
                    number(row.library()) + row.unit(),
                    peer == null ? "" : peer.name(),
                    peer == null ? "" : number(peer.figure()) + row.unit(),
                    row.resultText(),
                    result.low() == result.high() ? "" : number(result.low()) + " to " + number(result.high()),
                    row.goalText(),
                    row.verdict());
        }
        return table;
    }

    private Table contenders() {
        Table table = new Table(
                "Contender",
                ">Operations/s",
                ">Spread",
                ">Redis CPU µs",
                ">In commands µs",
                ">Client CPU µs",
                ">Allocated B",
                ">Compiling");
        figures.timings().forEach((id, timing) -> {
            Spread speed = Spread.of(timing.perSecond());
            table.add(
                    id,
                    number(speed.median()),
                    number(speed.low()) + " to " + number(speed.high()),
                    number(Spread.of(timing.serverMicros()).median()),
                    number(Spread.of(timing.commandMicros()).median()),
                    number(Spread.of(timing.clientMicros()).median()),
                    number(Spread.of(timing.allocatedBytes()).median()),
                    Math.round(100 * Spread.of(timing.compilingShare()).median()) + "%");
        });
        return table;
    }
}
