package io.leaderboard.bench.ratios;

import static io.leaderboard.bench.report.Table.number;

import io.leaderboard.bench.report.Goal;
import io.leaderboard.bench.report.Spread;
import org.jspecify.annotations.Nullable;

/**
 * A row with its figures.
 *
 * @param unit follows the library's and the peer's figures
 * @param result the ratio or, without a peer, the library's own figure
 * @param goal none for a row that is only for reference
 */
record Finding(
        String id,
        String title,
        String unit,
        double library,
        @Nullable Peer peer,
        Spread result,
        @Nullable Goal goal) {
    record Peer(String name, double figure) {}

    String resultText() {
        return number(result.median()) + resultUnit();
    }

    String goalText() {
        return goal == null ? "" : goal.bound().sign + " " + number(goal.value()) + resultUnit();
    }

    String verdict() {
        if (goal == null) {
            return "";
        }
        boolean roundsDisagree = goal.isMetBy(result.low()) != goal.isMetBy(result.high());
        return (goal.isMetBy(result.median()) ? "met" : "**missed**") + (roundsDisagree ? ", within the spread" : "");
    }

    private String resultUnit() {
        return peer == null ? unit : "×";
    }
}
