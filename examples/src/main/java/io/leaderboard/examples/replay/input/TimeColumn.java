package io.leaderboard.examples.replay.input;

import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.replay.input.Timestamps.Order;
import io.leaderboard.examples.replay.input.Timestamps.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the time of a row. Rows without one get rising times, so that they tie in the order of the file. */
final class TimeColumn {
    // A file without times is spread over twenty past years, as PACKED cannot tell close times apart at high scores.
    private static final Instant SPREAD_START = Instant.parse("2003-01-01T00:00:00Z");
    private static final Duration SPREAD = Duration.ofDays(20 * 365);
    private static final int SHORTEST_ROW_BYTES = 4;

    private final List<Integer> columns;
    private final String datePattern;
    private final Convention<Order, Timestamp> orders;
    private final Consumer<String> notes;
    private final Duration step;
    private Instant madeUp;
    private final Map<Boolean, Long> firstLineIfZoned = new HashMap<>();

    TimeColumn(Rows rows, long fileSize, @Nullable Locale locale, Consumer<String> notes) {
        this.columns = rows.header().times();
        this.orders = new Convention<>(Timestamps::readings, rows, columns);
        this.notes = notes;
        this.madeUp = columns.isEmpty() ? SPREAD_START : Instant.now();
        this.step = columns.isEmpty() ? SPREAD.dividedBy(fileSize / SHORTEST_ROW_BYTES + 1) : Duration.ofMillis(1);
        // A language alone does not give the order: en-GB and en-US differ.
        this.datePattern = locale == null || locale.getCountry().isEmpty()
                ? ""
                : DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                        FormatStyle.SHORT, null, IsoChronology.INSTANCE, locale);
    }

    boolean isGiven(Row row) {
        return !text(row).isEmpty();
    }

    Instant read(Row row) {
        String text = text(row);
        if (text.isEmpty()) {
            madeUp = madeUp.plus(step);
            return madeUp;
        }
        Map<Order, Timestamp> readings = Timestamps.readings(text);
        if (readings.isEmpty()) {
            throw new BadRow(Text.quote(text) + " is not a date or time; "
                    + (Durations.parse(text).isPresent()
                            ? "if it is a duration, choose its column with --value, or leave it out with --time ''"
                            : "write it like 2024-03-25T18:00:00Z"));
        }
        Timestamp time = orders.settle(readings)
                .or(() -> orderOfLocale().filter(order -> !orders.isMixed()).map(readings::get))
                .orElseThrow(() -> row.error(Text.quote(text) + " could be "
                        + readings.values().stream()
                                .map(each -> each.instant().toString())
                                .collect(Collectors.joining(" or "))
                        + ", and the other rows do not settle it; write dates with the year first"
                        + (orders.isMixed()
                                ? ""
                                : ", or pass a locale with a country, such as --locale en-GB or --locale en-US")));
        if (firstLineIfZoned.putIfAbsent(time.zoned(), row.line()) == null && firstLineIfZoned.size() == 2) {
            notes.accept("line " + firstLineIfZoned.get(true) + " has a time zone and line "
                    + firstLineIfZoned.get(false) + " has none; times without one are read as UTC");
        }
        return time.instant();
    }

    private Optional<Order> orderOfLocale() {
        return datePattern.startsWith("d")
                ? Optional.of(Order.DAY_FIRST)
                : Optional.of(Order.MONTH_FIRST).filter(order -> datePattern.startsWith("M"));
    }

    private String text(Row row) {
        return columns.stream().map(row::cell).collect(Collectors.joining(" ")).strip();
    }
}
