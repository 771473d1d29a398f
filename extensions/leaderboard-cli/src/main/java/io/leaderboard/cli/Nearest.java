package io.leaderboard.cli;

import io.leaderboard.cli.output.Text;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Answers a mistyped name with the nearest known one. */
final class Nearest {
    private Nearest() {}

    /** Returns the name if it is among the known ones, and otherwise fails. */
    static String require(String what, String name, Stream<String> known) {
        String nearest = known.min(Comparator.comparing((String other) -> !other.equals(name))
                        .thenComparingInt(other -> distance(name, other)))
                .orElse(null);
        if (name.equals(nearest)) {
            return name;
        }
        throw new IllegalArgumentException("there is no " + what + " " + Text.quote(name)
                + (nearest == null ? "" : "; the nearest is " + Text.quote(nearest)));
    }

    /** Counts the characters that must be added, dropped or replaced, whatever their case. */
    private static int distance(String one, String other) {
        int[] row = IntStream.rangeClosed(0, other.length()).toArray();
        for (int i = 0; i < one.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < other.length(); j++) {
                int replaced = diagonal + (one.regionMatches(true, i, other, j, 1) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[other.length()];
    }
}
