package io.leaderboard.bench.calls;

import static io.leaderboard.bench.report.Table.number;

import io.leaderboard.bench.report.Goal;
import io.leaderboard.bench.report.Spread;
import io.leaderboard.bench.report.Table;
import org.jspecify.annotations.Nullable;

/** The report: a table for each kind of row. Figures are medians over the rounds. */
final class Tables {
    private static final String RANGE = ">Lowest to highest";

    private final Table loneCalls = new Table(
            "Lone call", ">µs in Redis", ">Commands", "Peer", ">Its µs", ">Its commands", ">Ratio", RANGE, "Goal");
    private final Table features = new Table(
            "Lone write",
            ">µs in Redis",
            ">Commands",
            ">µs a command",
            ">Plain sum's µs",
            ">Its commands",
            ">Its µs a command",
            ">Ratio a command",
            RANGE);
    private final Table bulk = new Table(
            "`submitAll`, `exactTop`",
            ">Writes a second of Redis's CPU",
            ">Pipelined `ZINCRBY`",
            ">Ratio",
            RANGE,
            "Goal");
    private final Table allocation = new Table("Allocation", ">Bytes a write", RANGE, "Goal");

    void addLoneCall(String id, String peer, Rounds.Results<Cost> costs, Goal goal) {
        Spread ratio = costs.ratio(Cost::micros);
        loneCalls.add(
                id,
                number(costs.library(Cost::micros)),
                number(costs.library(Cost::commands)),
                peer,
                number(costs.peer(Cost::micros)),
                number(Math.max(1, costs.peer(Cost::commands))),
                number(ratio.median()) + "×",
                range(ratio),
                verdict(goal, ratio, "×"));
    }

    void addFeature(String id, Rounds.Results<Cost> costs) {
        Spread ratio = costs.ratio(Cost::microsPerCommand);
        features.add(
                id,
                number(costs.library(Cost::micros)),
                number(costs.library(Cost::commands)),
                number(costs.library(Cost::microsPerCommand)),
                number(costs.peer(Cost::micros)),
                number(costs.peer(Cost::commands)),
                number(costs.peer(Cost::microsPerCommand)),
                number(ratio.median()) + "×",
                range(ratio));
    }

    void addBulk(String id, Rounds.Results<Double> speeds, Goal goal) {
        Spread ratio = speeds.ratio(Double::doubleValue);
        bulk.add(
                id,
                number(speeds.library(Double::doubleValue)),
                number(speeds.peer(Double::doubleValue)),
                number(ratio.median()) + "×",
                range(ratio),
                verdict(goal, ratio, "×"));
    }

    void addAllocation(String id, Spread bytes, @Nullable Goal goal) {
        allocation.add(id, number(bytes.median()), range(bytes), goal == null ? "" : verdict(goal, bytes, " B"));
    }

    @Override
    public String toString() {
        return loneCalls.toString() + features + bulk + allocation;
    }

    private static String range(Spread spread) {
        return number(spread.low()) + " to " + number(spread.high());
    }

    private static String verdict(Goal goal, Spread spread, String unit) {
        return goal.bound().sign + " " + number(goal.value()) + unit
                + (goal.isMetBy(spread.median()) ? ": met" : ": missed");
    }
}
