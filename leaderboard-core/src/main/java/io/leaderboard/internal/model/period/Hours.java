package io.leaderboard.internal.model.period;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;

/** Periods that start whenever a zone's wall clock shows the same minute and second. */
public record Hours(ZoneId zone, LocalTime time) implements Schedule {
    private static final int HOUR = 3_600;

    public Hours {
        zone = requireNonNull(zone, "zone").normalized();
        if (requireNonNull(time, "time").getHour() != 0 || !time.equals(time.withNano(0))) {
            throw new IllegalArgumentException(
                    "the time of an hourly reset must be whole seconds from 00:00 to 00:59:59, but is " + time);
        }
    }

    public Hours at(LocalTime other) {
        return new Hours(zone, other);
    }

    @Override
    public String kind() {
        return "hour";
    }

    @Override
    public Span spanAt(Instant instant) {
        Instant start = startAtOrBefore(instant);
        return new Span(OffsetDateTime.ofInstant(start, zone).toString(), start, startAfter(instant));
    }

    @Override
    public Optional<Span> named(String id) {
        return Optional.of(spanAt(OffsetDateTime.parse(id).toInstant()));
    }

    // This method and the next handle a change of the zone's offset, which may not be a whole hour.

    private Instant startAtOrBefore(Instant instant) {
        Instant start = startAtOffsetOf(instant);
        ZoneOffsetTransition change = zone.getRules().previousTransition(instant.plusNanos(1));
        return change == null || !change.getInstant().isAfter(start)
                ? start
                : startAtOrBefore(change.getInstant().minusNanos(1));
    }

    private Instant startAfter(Instant instant) {
        Instant start = startAtOffsetOf(instant).plusSeconds(HOUR);
        ZoneOffsetTransition change = zone.getRules().nextTransition(instant);
        if (change == null || start.isBefore(change.getInstant())) {
            return start;
        }
        Instant changed = change.getInstant();
        return startAtOffsetOf(changed).equals(changed) ? changed : startAfter(changed);
    }

    private Instant startAtOffsetOf(Instant instant) {
        long local =
                instant.getEpochSecond() + zone.getRules().getOffset(instant).getTotalSeconds();
        return Instant.ofEpochSecond(instant.getEpochSecond() - Math.floorMod(local - time.toSecondOfDay(), HOUR));
    }

    @Override
    public String toString() {
        return "hourly(" + time + " " + zone + ")";
    }
}
