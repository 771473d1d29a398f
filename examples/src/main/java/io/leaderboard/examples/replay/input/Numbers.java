package io.leaderboard.examples.replay.input;

import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers exactly, with either decimal mark. */
final class Numbers {
    private static final int LONGEST = 100;

    /** The decimal mark. The other one groups thousands. */
    enum Mark {
        POINT('.', ','),
        COMMA(',', '.');

        private final String regex;

        Mark(char decimal, char group) {
            String thousands = "[1-9]\\d{0,2}(?<group>[" + group + "\\h'’])\\d{3}(?:\\k<group>\\d{3})*";
            String lakhs = "[1-9]\\d?(?:[" + group + "]\\d{2})+[" + group + "]\\d{3}";
            regex = "(?<sign>[-+−]?)(?=[" + decimal + "]?\\d)(?<whole>\\d*|" + thousands + "|" + lakhs + ")" + "(?:["
                    + decimal + "](?<fraction>\\d*))?(?<exponent>[eE][-+]?\\d{1,3})?";
        }
    }

    private static final Pattern WITH_POINT = Pattern.compile(Mark.POINT.regex);
    private static final Pattern WITH_COMMA = Pattern.compile(Mark.COMMA.regex);
    private static final Pattern NOT_A_DIGIT = Pattern.compile("\\D");

    private Numbers() {}

    /** Returns what the text means under each mark that makes it a number. */
    static Map<Mark, BigDecimal> readings(String text) {
        Map<Mark, BigDecimal> readings = new EnumMap<>(Mark.class);
        if (text.length() > LONGEST) {
            return readings;
        }
        for (Mark mark : Mark.values()) {
            Matcher number = (mark == Mark.POINT ? WITH_POINT : WITH_COMMA).matcher(text);
            if (number.matches()) {
                readings.put(mark, value(number));
            }
        }
        return readings;
    }

    private static BigDecimal value(Matcher number) {
        String fraction = number.group("fraction");
        String exponent = number.group("exponent");
        return new BigDecimal(number.group("sign").replace('−', '-')
                + NOT_A_DIGIT.matcher(number.group("whole")).replaceAll("")
                + (fraction == null ? "" : "." + fraction)
                + (exponent == null ? "" : exponent));
    }
}
