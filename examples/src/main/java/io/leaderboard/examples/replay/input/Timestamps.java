package io.leaderboard.examples.replay.input;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Format;
import java.text.ParsePosition;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a date with or without a time of day, or a count of time since an epoch. */
final class Timestamps {
    /** An instant, and whether its text fixed it. If not, the text was taken as UTC. */
    record Timestamp(Instant instant, boolean zoned) {}

    /** Which comes first in a date such as 01/02/2024. */
    enum Order {
        DAY_FIRST,
        MONTH_FIRST
    }

    private static final String WEEKDAY = "[EEEE][EEE][,][ ]";
    private static final String DAY = "d['st']['nd']['rd']['th'][.][,][-][/][ ]";
    private static final String MONTH = "[MMMM][MMM['t']][.][,][-][/][ ]"; // the t of Sept
    private static final List<Format> YEAR_FIRST =
            formats("uuuu-M-d", "uuuu/M/d", "uuuu.[ ]M.[ ]d[.]", "uuuu年[ ]M月[ ]d[日]", "uuuuMMdd");
    private static final List<Format> YEAR_LAST = formats("d.[ ]M.[ ]", WEEKDAY + DAY + MONTH, WEEKDAY + MONTH + DAY);
    // With dashes the year needs four digits: 24-01-02 could also start with it.
    private static final Map<Order, List<Format>> BY_ORDER =
            Map.of(Order.DAY_FIRST, formats("d/M/", "d-M-uuuu"), Order.MONTH_FIRST, formats("M/d/", "M-d-uuuu"));
    private static final Pattern COUNT = Pattern.compile("\\d{5,19}([.,]\\d{1,30})?");
    /** Spellings that DateTimeFormatter lacks, and what it reads in their place. */
    private static final Map<Pattern, String> RESPELLINGS = Map.of(
            Pattern.compile("\\h+"), " ",
            Pattern.compile("(?i)([ap])\\.m\\.?"), "$1m",
            Pattern.compile("(?<=:\\d\\d),(?=\\d)"), ".",
            Pattern.compile("(?i)(UTC|GMT)$"), "Z");

    private Timestamps() {}

    /** Returns what the text means under each order of day and month that makes it a time. */
    static Map<Order, Timestamp> readings(String cell) {
        String text = respell(cell);
        Optional<Timestamp> sure =
                parse(text, YEAR_FIRST).or(() -> sinceEpoch(text)).or(() -> parse(text, YEAR_LAST));
        Map<Order, Timestamp> readings = new EnumMap<>(Order.class);
        BY_ORDER.forEach(
                (order, formats) -> sure.or(() -> parse(text, formats)).ifPresent(time -> readings.put(order, time)));
        return readings;
    }

    private static String respell(String cell) {
        String text = cell;
        for (Map.Entry<Pattern, String> rule : RESPELLINGS.entrySet()) {
            text = rule.getKey().matcher(text).replaceAll(rule.getValue());
        }
        return text;
    }

    private static Optional<Timestamp> parse(String text, List<Format> formats) {
        for (Format format : formats) {
            ParsePosition end = new ParsePosition(0);
            if (format.parseObject(text, end) instanceof TemporalAccessor parts
                    && end.getIndex() == text.length()
                    && parts.isSupported(ChronoField.EPOCH_DAY)) {
                LocalTime time = Objects.requireNonNullElse(parts.query(TemporalQueries.localTime()), LocalTime.MIN);
                boolean zoned = parts.isSupported(ChronoField.OFFSET_SECONDS);
                ZoneOffset offset = zoned ? ZoneOffset.from(parts) : ZoneOffset.UTC;
                return Optional.of(
                        new Timestamp(LocalDate.from(parts).atTime(time).toInstant(offset), zoned));
            }
        }
        return Optional.empty();
    }

    private static List<Format> formats(String... dates) {
        return Stream.of(dates).map(Timestamps::format).toList();
    }

    /** A date without a year gets one at its end. Two digits mean the latest such year, up to next year. */
    private static Format format(String date) {
        DateTimeFormatterBuilder format =
                new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(date);
        if (!date.contains("uuuu")) {
            int earliest = Year.now(ZoneOffset.UTC).getValue() - 98;
            format.appendPattern("[uuuu][")
                    .appendValueReduced(ChronoField.YEAR, 2, 2, earliest)
                    .optionalEnd();
        }
        return format.appendOptional(clock("h", "[ ]a"))
                .appendOptional(clock("H", ""))
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT)
                .toFormat();
    }

    private static DateTimeFormatter clock(String hour, String half) {
        return new DateTimeFormatterBuilder()
                .appendPattern("['T'][,][ ]['at ']" + hour + ":mm[:ss[")
                .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
                .appendPattern("]]" + half + "[[ ]['UTC']['GMT']")
                .parseLenient()
                .appendOffset("+H", "Z")
                .parseStrict()
                .toFormatter(Locale.US);
    }

    /** The number of digits gives the unit: no other unit puts such a count between 1973 and 2286. */
    private static Optional<Timestamp> sinceEpoch(String text) {
        if (!COUNT.matcher(text).matches()) {
            return Optional.empty();
        }
        BigDecimal count = new BigDecimal(text.replace(',', '.'));
        int digits = count.precision() - count.scale();
        if (digits == 5) {
            // A spreadsheet counts days and keeps milliseconds; further digits come from dividing by a day.
            BigDecimal millis = count.multiply(BigDecimal.valueOf(86_400_000)).setScale(0, RoundingMode.HALF_UP);
            return Optional.of(
                    new Timestamp(Instant.parse("1899-12-30T00:00:00Z").plusMillis(millis.longValue()), false));
        }
        BigDecimal seconds = count.movePointLeft((digits - 9) / 3 * 3);
        long nanos = seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue();
        return digits < 9 || digits % 3 == 2
                ? Optional.empty()
                : Optional.of(new Timestamp(Instant.ofEpochSecond(seconds.longValue(), nanos), true));
    }
}
