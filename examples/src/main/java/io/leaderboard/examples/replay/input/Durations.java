package io.leaderboard.examples.replay.input;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes seconds as a clock shows them: 1:42.037 or 2:12:40. */
public final class Durations {
    private static final Pattern CLOCK = Pattern.compile(
            "(?<sign>[-+−]?)(?<first>\\d{1,9})(?::(?<middle>[0-5]\\d))?:(?<seconds>[0-5]\\d(?:[.,]\\d{1,18})?)");
    private static final BigDecimal SIXTY = BigDecimal.valueOf(60);

    private Durations() {}

    /** Two parts are minutes and seconds. */
    static Optional<BigDecimal> parse(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.matches()) {
            return Optional.empty();
        }
        long first = Long.parseLong(clock.group("first"));
        long minutes = clock.group("middle") == null ? first : 60 * first + Long.parseLong(clock.group("middle"));
        BigDecimal seconds = BigDecimal.valueOf(60 * minutes)
                .add(new BigDecimal(clock.group("seconds").replace(',', '.')));
        return Optional.of(clock.group("sign").matches("[-−]") ? seconds.negate() : seconds);
    }

    public static String format(BigDecimal seconds) {
        long minutes = seconds.abs().divideToIntegralValue(SIXTY).longValue();
        BigDecimal rest = seconds.abs().subtract(SIXTY.multiply(BigDecimal.valueOf(minutes)));
        return (seconds.signum() < 0 ? "-" : "")
                + (minutes < 60
                        ? Long.toString(minutes)
                        : String.format(Locale.ROOT, "%d:%02d", minutes / 60, minutes % 60))
                + (rest.compareTo(BigDecimal.TEN) < 0 ? ":0" : ":")
                + rest.toPlainString();
    }
}
