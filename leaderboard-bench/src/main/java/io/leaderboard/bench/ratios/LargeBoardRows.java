package io.leaderboard.bench.ratios;

import static io.leaderboard.ScoreEncoding.EXACT;
import static io.leaderboard.bench.data.Popularity.UNIFORM;
import static io.leaderboard.bench.report.Goal.atLeast;
import static io.leaderboard.bench.report.Goal.atMost;

import io.leaderboard.bench.ratios.Dataset.Board;
import io.leaderboard.bench.report.Goal;
import java.util.List;

/** The rows of {@code estimateRanks} and {@code exactTop}. Their goals are higher from ten million members on. */
record LargeBoardRows(int members) {
    private static final int LARGE = 10_000_000;
    private static final Board TOP_1 = new Board(EXACT, 1, Board.Variant.TOP);
    private static final Board TOP_10 = new Board(EXACT, 10, Board.Variant.TOP);

    List<Row> rows() {
        Work own = Work.ownRanks();
        Work bulk = Work.submitAll("bulk-uniform", UNIFORM);
        Work submit = Work.submit("submit-uniform", Group.CONCURRENT_WRITES, UNIFORM);
        String ownTitle = "Cached page with own rank, `estimateRanks`, ";
        return List.of(
                speed(ownTitle + Rows.EXACT_10.title(), own.estimating(Rows.EXACT_10), own, goal(3, 5)),
                speed(ownTitle + TOP_10.title(), own.estimating(TOP_10), own, goal(3, 5)),
                Row.serverTime(
                        "own-rank/64-shards",
                        "Redis's time for that page, 64 shards against one",
                        own.estimating(new Board(EXACT, 64)),
                        List.of(own.estimating(Rows.EXACT_1)),
                        atMost(2)),
                speed("`submitAll` in thousands, uniform, " + TOP_1.title(), bulk.library(TOP_1), bulk, goal(1.5, 3)),
                speed("`submitAll` in thousands, uniform, " + TOP_10.title(), bulk.library(TOP_10), bulk, goal(1.5, 3)),
                speed("`submit`, 64 threads, uniform, " + TOP_1.title(), submit.library(TOP_1), submit, goal(1.2, 1.5)),
                Row.memory("memory/exact-top", "Redis memory a member, " + TOP_1.title(), TOP_1, atMost(0.9)));
    }

    private Goal goal(double ordinary, double large) {
        return atLeast(members < LARGE ? ordinary : large);
    }

    private static Row speed(String title, Contender library, Work work, Goal goal) {
        return Row.speed(library.id(), title, library, work.peers(), goal);
    }
}
