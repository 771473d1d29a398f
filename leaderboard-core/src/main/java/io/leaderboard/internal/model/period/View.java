package io.leaderboard.internal.model.period;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of a board's resets, with the names of its tables. It caches the periods that it last computed. */
public final class View {
    private record Remembered(Schedule schedule, Span validFor, Period period, long fromMillis, long untilMillis) {
        /** Rounds the bounds inwards to milliseconds, because a season's bounds can be more precise. */
        static Remembered of(Schedule schedule, Span validFor, Period period) {
            long from = validFor.begins() ? validFor.start().plusNanos(999_999).toEpochMilli() : Long.MIN_VALUE;
            return new Remembered(schedule, validFor, period, from, validFor.endMillis());
        }
    }

    private final String name;
    private volatile Schedule schedule;
    private Map<String, Instant> movedEnds = Map.of();
    private volatile @Nullable Remembered current;
    private volatile @Nullable Remembered lastAsked;

    public View(String name, Schedule schedule) {
        this.name = name;
        this.schedule = schedule;
    }

    /** Makes a view for each schedule. The second view of a kind gets a number, as in {@code day2}. */
    public static List<View> of(List<Schedule> schedules) {
        Map<String, Integer> counts = new HashMap<>();
        List<View> views = new ArrayList<>();
        for (Schedule schedule : schedules) {
            int number = counts.merge(schedule.kind(), 1, Integer::sum);
            views.add(new View(schedule.kind() + (number == 1 ? "" : number), schedule));
        }
        return List.copyOf(views);
    }

    public String name() {
        return name;
    }

    public Schedule schedule() {
        return schedule;
    }

    /** Adopts seasons that another process has added. */
    public synchronized void learn(SeasonList stored) {
        if (schedule instanceof SeasonList known
                && stored.seasons().size() > known.seasons().size()) {
            schedule = stored.withEnds(movedEnds);
        }
    }

    /** Adopts the ends that a change of the board has given some seasons. */
    public synchronized void moveEnds(Map<String, Instant> ends) {
        movedEnds = ends;
        if (schedule instanceof SeasonList known) {
            schedule = known.withEnds(ends);
        }
    }

    public boolean rolls() {
        return schedule instanceof Rolling;
    }

    /** Returns the same instance until the period or the window's step ends. */
    public Period current(Instant now) {
        Remembered known = current;
        Schedule rule = schedule;
        if (!holds(known, rule, now)) {
            Period period = period(rule.spanAt(now));
            known = Remembered.of(
                    rule, rule instanceof Rolling rolling ? rolling.steps().spanAt(now) : period.span(), period);
            current = known;
        }
        return requireNonNull(known).period;
    }

    /** As {@link #current(Instant)}, and allocates nothing while the period lasts. */
    @SuppressWarnings("ReferenceEquality")
    public Period current(Clock clock) {
        Remembered known = current;
        if (known != null && known.schedule == schedule) {
            if (known.schedule instanceof AllTime) {
                return known.period;
            }
            long millis = clock.millis();
            if (millis >= known.fromMillis && millis < known.untilMillis) {
                return known.period;
            }
        }
        return current(clock.instant());
    }

    /** Returns the period at a time. Do not call this for a rolling window, which has only a current period. */
    public Period at(Instant time) {
        Remembered known = lastAsked;
        Schedule rule = schedule;
        if (!holds(known, rule, time)) {
            Period period = period(rule.spanAt(time));
            known = Remembered.of(rule, period.span(), period);
            lastAsked = known;
        }
        return requireNonNull(known).period;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean holds(@Nullable Remembered known, Schedule rule, Instant time) {
        return known != null && known.schedule == rule && known.validFor.contains(time);
    }

    /** Returns the window's table, for an event at this time. */
    public Table stepAt(Instant time, Instant now) {
        Period window = current(now);
        Remembered known = requireNonNull(current);
        Span step = known.validFor.contains(time)
                ? known.validFor
                : ((Rolling) schedule).steps().spanAt(time);
        return window.table().forStep(step.start().getEpochSecond());
    }

    /** Returns the period that a stored table ranks, if it is this view's. */
    public Optional<Period> periodOf(String table, Instant now) {
        if (table.equals(name)) {
            return Optional.of(current(now));
        }
        if (!table.startsWith(name + ":")) {
            return Optional.empty();
        }
        String id = table.substring(name.length() + 1);
        return StoredText.parse(
                "id of a period",
                id,
                text -> schedule.named(schedule instanceof SeasonList ? Names.unescape(text) : text)
                        .map(this::period));
    }

    private Period period(Span span) {
        if (rolls()) {
            long oldest = span.start().getEpochSecond();
            return new Period(
                    this, span, new Table(name, name, Table.ALL_TIME_ORDER, new Table.Window(oldest, oldest)));
        }
        if (schedule instanceof AllTime || !span.ranked()) {
            // Nothing is ever written to the table of the time between seasons.
            return new Period(this, span, new Table(name, name, Table.ALL_TIME_ORDER, null));
        }
        String id = schedule instanceof SeasonList ? Names.escape(span.id()) : span.id();
        return new Period(
                this, span, new Table(name + ":" + id, name, span.start().toEpochMilli(), null));
    }
}
