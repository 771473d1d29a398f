package io.leaderboard.examples.replay.input;

import io.leaderboard.examples.replay.input.Dates.Order;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a date with or without a time of day, or a count of time since an epoch. */
final class Timestamps {
    /** An instant, and whether its text fixed it. If not, the text was taken as UTC. */
    record Timestamp(Instant instant, boolean zoned) {}

    private static final int LONGEST = 100;
    private static final Pattern DATE_AND_TIME = Pattern.compile(
            "(?<date>.+?)(?:T|,? (?:at )?)(?<hour>\\d{1,2}):(?<minute>\\d{2})"
                    + "(?::(?<second>\\d{2})(?:[.,](?<fraction>\\d{1,9}))?)?(?: ?(?<half>[ap])\\.?m\\.?)?"
                    + "(?<zone> ?(?:Z|UTC|GMT)| ?(?:UTC|GMT)?(?<offset>[-+]\\d{1,2}(?::?\\d{2})?))?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern SPACES = Pattern.compile("\\h+");
    private static final Pattern COUNT = Pattern.compile("(?<whole>\\d+)(?:[.,]\\d+)?");
    private static final Instant SPREADSHEET_EPOCH = Instant.parse("1899-12-30T00:00:00Z");

    private Timestamps() {}

    /** Returns what the text means under each order of day and month that makes it a time. */
    static Map<Order, Timestamp> readings(String cell) {
        Map<Order, Timestamp> readings = new EnumMap<>(Order.class);
        if (cell.length() > LONGEST) {
            return readings;
        }
        String text = SPACES.matcher(cell).replaceAll(" ");
        Optional<Timestamp> counted = sinceEpoch(text);
        if (counted.isPresent()) {
            return Map.of(Order.DAY_FIRST, counted.get(), Order.MONTH_FIRST, counted.get());
        }
        Matcher parts = DATE_AND_TIME.matcher(text);
        boolean hasTime = parts.matches();
        try {
            LocalTime time = hasTime ? timeOfDay(parts) : LocalTime.MIDNIGHT;
            boolean zoned = hasTime && parts.group("zone") != null;
            ZoneOffset offset = ZoneOffset.of(zoned ? Objects.toString(parts.group("offset"), "Z") : "Z");
            Dates.readings(hasTime ? parts.group("date") : text)
                    .forEach((order, day) ->
                            readings.put(order, new Timestamp(day.atTime(time).toInstant(offset), zoned)));
            return readings;
        } catch (DateTimeException noSuchTime) {
            return Map.of();
        }
    }

    private static LocalTime timeOfDay(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        String half = parts.group("half");
        if (half != null) {
            if (hour > 12) {
                throw new DateTimeException("no such hour");
            }
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String nanos = (Objects.toString(parts.group("fraction"), "") + "000000000").substring(0, 9);
        return LocalTime.of(
                hour,
                Integer.parseInt(parts.group("minute")),
                Integer.parseInt(Objects.toString(parts.group("second"), "0")),
                Integer.parseInt(nanos));
    }

    /** The number of digits gives the unit: no other unit puts such a count between 1973 and 2286. */
    private static Optional<Timestamp> sinceEpoch(String text) {
        Matcher number = COUNT.matcher(text);
        if (!number.matches()) {
            return Optional.empty();
        }
        BigDecimal count = new BigDecimal(text.replace(',', '.'));
        return Optional.ofNullable(
                switch (number.group("whole").length()) {
                    case 5 -> new Timestamp(plus(SPREADSHEET_EPOCH, secondsIn(count)), false);
                    case 9, 10 -> new Timestamp(plus(Instant.EPOCH, count), true);
                    case 12, 13 -> new Timestamp(plus(Instant.EPOCH, count.movePointLeft(3)), true);
                    case 15, 16 -> new Timestamp(plus(Instant.EPOCH, count.movePointLeft(6)), true);
                    case 18, 19 -> new Timestamp(plus(Instant.EPOCH, count.movePointLeft(9)), true);
                    default -> null;
                });
    }

    /** A spreadsheet keeps milliseconds; further digits come from dividing by a day. */
    private static BigDecimal secondsIn(BigDecimal days) {
        return days.multiply(BigDecimal.valueOf(86_400)).setScale(3, RoundingMode.HALF_UP);
    }

    private static Instant plus(Instant epoch, BigDecimal seconds) {
        return epoch.plusSeconds(seconds.longValue())
                .plusNanos(seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    }
}
