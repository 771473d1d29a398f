package io.leaderboard.bench.ingest;

import io.leaderboard.Leaderboard;

/** Keeps a lost event from passing for a fast one. */
final class Totals {
    private Totals() {}

    static void check(Leaderboard board, long events) {
        long total =
                board.stream().mapToLong(entry -> entry.score().longValue()).sum();
        if (total != events) {
            throw new IllegalStateException(board + " has " + total + " points after " + events + " events");
        }
    }
}
