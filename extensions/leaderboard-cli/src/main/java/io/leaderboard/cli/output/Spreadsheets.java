package io.leaderboard.cli.output;

import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/** Writes CSV that a spreadsheet does not run. */
public final class Spreadsheets {
    public static final CSVFormat CSV =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

    /** What a spreadsheet would evaluate. A plain number with a sign is harmless. */
    private static final Pattern FORMULA = Pattern.compile("(?![-+]\\d+(\\.\\d+)?\\z)\\s*[-+=@]");

    private Spreadsheets() {}

    /** Puts an apostrophe before text that a spreadsheet would take for a formula. */
    public static String asText(String cell) {
        return FORMULA.matcher(cell).lookingAt() ? "'" + cell : cell;
    }

    /** Returns the title of a score's column, counted from 0. */
    public static String scoreTitle(int column) {
        return column == 0 ? "score" : "score" + (column + 1);
    }
}
