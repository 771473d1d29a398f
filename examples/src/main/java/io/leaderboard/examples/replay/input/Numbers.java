package io.leaderboard.examples.replay.input;

import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads numbers exactly, with either decimal mark. */
final class Numbers {
    /** The decimal mark. The other one groups thousands. */
    enum Mark {
        POINT,
        COMMA
    }

    private static final int LONGEST = 100;
    // DecimalFormat does not check the size of groups: it would read 12,5 as 125.
    private static final Pattern WITH_POINT = Pattern.compile(
            "[-+]?(?=\\.?\\d)"
                    + "(\\d*|[1-9]\\d{0,2}([,\\h'’])\\d{3}(\\2\\d{3})*|[1-9]\\d?([,’]\\d{2})+[,’]\\d{3})(\\.\\d*)?([eE][-+]?\\d{1,3})?");
    private static final Pattern GROUPING = Pattern.compile("[,\\h'’]");

    private Numbers() {}

    /** Returns what the text means under each mark that makes it a number. */
    static Map<Mark, BigDecimal> readings(String cell) {
        Map<Mark, BigDecimal> readings = new EnumMap<>(Mark.class);
        for (Mark mark : Mark.values()) {
            String text = (mark == Mark.POINT ? cell : cell.replace('.', '’').replace(',', '.')).replace('−', '-');
            if (text.length() <= LONGEST && WITH_POINT.matcher(text).matches()) {
                readings.put(mark, new BigDecimal(GROUPING.matcher(text).replaceAll("")));
            }
        }
        return readings;
    }
}
