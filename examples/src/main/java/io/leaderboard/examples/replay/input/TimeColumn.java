package io.leaderboard.examples.replay.input;

import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.replay.input.Dates.Order;
import io.leaderboard.examples.replay.input.Timestamps.Timestamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads the time of a row. Rows without one get rising times, so that they tie in the order of the file. */
final class TimeColumn {
    // A file without times is spread over twenty past years, as PACKED cannot tell close times apart at high scores.
    private static final Instant SPREAD_START = Instant.parse("2003-01-01T00:00:00Z");
    private static final Duration SPREAD = Duration.ofDays(20 * 365);
    private static final int SHORTEST_ROW_BYTES = 4;

    private final OptionalInt column;
    private final OptionalInt timeOfDay;
    private final Convention<Order, Timestamp> orders;
    private final Consumer<String> notes;
    private final Duration step;
    private Instant madeUp;
    private long firstZoned;
    private long firstUnzoned;

    TimeColumn(Path file, Header header, Consumer<String> notes) throws IOException {
        this.column = header.timestamp();
        this.timeOfDay = header.timeOfDay();
        this.orders = new Convention<>(
                Order.class,
                Timestamps::readings,
                file,
                header.chosen(),
                column.stream().boxed().toList());
        this.notes = notes;
        this.madeUp = column.isPresent() ? Instant.now() : SPREAD_START;
        this.step =
                column.isPresent() ? Duration.ofMillis(1) : SPREAD.dividedBy(Files.size(file) / SHORTEST_ROW_BYTES + 1);
    }

    boolean isGiven(Row row) {
        return !text(row).isEmpty();
    }

    Instant read(Row row) throws IOException {
        String text = text(row);
        if (text.isEmpty()) {
            madeUp = madeUp.plus(step);
            return madeUp;
        }
        Map<Order, Timestamp> readings = Timestamps.readings(text);
        if (readings.isEmpty()) {
            throw row.error(Text.quote(text) + " is not a date or time; "
                    + (Durations.parse(text).isPresent()
                            ? "if it is a duration, choose its column with --value, or leave it out with --time ''"
                            : "write it like 2024-03-25T18:00:00Z"));
        }
        Timestamp time = orders.settle(readings)
                .orElseThrow(() -> row.error(Text.quote(text) + " could be " + meanings(readings)
                        + ", and the other rows do not settle it; write dates with the year first"));
        noteMixedZones(row, time);
        return time.instant();
    }

    private String text(Row row) {
        String stamp = column.isPresent() ? row.cell(column.getAsInt()) : "";
        return timeOfDay.isPresent() ? (stamp + " " + row.cell(timeOfDay.getAsInt())).strip() : stamp;
    }

    private void noteMixedZones(Row row, Timestamp time) {
        if (time.zoned() && firstZoned == 0) {
            firstZoned = row.line();
        } else if (!time.zoned() && firstUnzoned == 0) {
            firstUnzoned = row.line();
        } else {
            return;
        }
        if (firstZoned != 0 && firstUnzoned != 0) {
            notes.accept("line " + firstZoned + " has a time zone and line " + firstUnzoned
                    + " has none; times without one are read as UTC");
        }
    }

    private static String meanings(Map<Order, Timestamp> readings) {
        return readings.values().stream().map(time -> time.instant().toString()).collect(Collectors.joining(" or "));
    }
}
