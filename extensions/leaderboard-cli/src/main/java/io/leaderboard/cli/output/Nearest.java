package io.leaderboard.cli.output;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Answers a mistyped name with the nearest known one. */
public final class Nearest {
    private Nearest() {}

    /** Returns the name if it is among the known ones, and otherwise fails.  */
    public static String require(String what, String name, Stream<String> known) {
        List<String> names = known.toList();
        if (!names.contains(name)) {
            throw new IllegalArgumentException(unknown(what, name, names.stream()));
        }
        return name;
    }

    /** A name that lacks only a prefix, such as "league:", is the nearest. */
    static String unknown(String what, String name, Stream<String> known) {
        return "there is no " + what + " " + Text.quote(Terminal.withoutPassword(name))
                + known.min(Comparator.comparing((String other) -> !other.endsWith(":" + name))
                                .thenComparingInt(other -> distance(name, other)))
                        .map(nearest -> "; the nearest is " + Text.quote(nearest))
                        .orElse("");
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
