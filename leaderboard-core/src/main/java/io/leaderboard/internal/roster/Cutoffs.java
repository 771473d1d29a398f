package io.leaderboard.internal.roster;

import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record that says which moves count for which period. A move is stamped with the start of the latest period that has begun, so a
 * member keeps one move for each such start.
 *
 * @param earliest the lowest stamp that a move may still get. It keeps a slow clock from changing a period that has closed
 * @param forgotten the teams are no longer known for the periods that ended by this stamp
 * @param early by table, the stamp that takes the place of the end, for a period that was closed before it
 */
public record Cutoffs(long earliest, long forgotten, Map<String, Long> early) {
    static final String KEY = "s";
    static final Cutoffs NONE = new Cutoffs(0, 0, Map.of());

    static Cutoffs parse(@Nullable String record) {
        Function<String, Cutoffs> parser = text -> {
            String[] parts = text.split(",", -1);
            Map<String, Long> early = Stream.of(parts)
                    .skip(2)
                    .map(part -> part.split("=", 2))
                    .collect(Collectors.toMap(pair -> pair[0], pair -> Long.parseLong(pair[1]), Math::min));
            return new Cutoffs(Long.parseLong(parts[0]), Long.parseLong(parts[1]), early);
        };
        return record == null ? NONE : StoredText.parse("cutoffs of teams", record, parser, Cutoffs::text);
    }

    String text() {
        return earliest + "," + forgotten
                + new TreeMap<>(early)
                        .entrySet().stream()
                                .map(end -> "," + end.getKey() + "=" + end.getValue())
                                .collect(Collectors.joining());
    }

    /** Returns the stamp from which moves no longer count for a period. */
    public long endOf(Period period) {
        return period.view().rolls()
                ? Membership.PRESENT
                : Math.min(period.span().endMillis(), early.getOrDefault(period.tableName(), Membership.PRESENT));
    }

    public boolean knowsTeamsOf(Period period) {
        return endOf(period) > forgotten;
    }

    /** Returns the stamp that a move gets at a time. */
    public long stampAt(Instant now, List<View> views) {
        return current(now, views)
                .map(Period::span)
                .filter(Span::begins)
                .mapToLong(span -> span.start().toEpochMilli())
                .reduce(earliest, Math::max);
    }

    /** Returns the periods that a move would count for first, which may be the time between seasons. */
    Stream<Period> current(Instant now, List<View> views) {
        Instant time = now.toEpochMilli() < earliest ? Instant.ofEpochMilli(earliest) : now;
        return views.stream().filter(view -> !view.rolls()).map(view -> view.at(time));
    }

    /** Returns the cutoffs after which no move counts for some closed periods. */
    Cutoffs closing(List<Period> closed, Instant now, List<View> views) {
        long cutoff = stampAt(now, views) + 1;
        long next = earliest;
        Map<String, Long> ends = new HashMap<>(early);
        for (Period period : closed) {
            long end = endOf(period);
            if (end > earliest && end > now.toEpochMilli()) {
                end = Math.min(end, cutoff);
                ends.put(period.tableName(), end);
            }
            next = Math.max(next, end);
        }
        return new Cutoffs(next, forgotten, ends);
    }

    /** Returns the cutoffs after the teams up to a stamp are forgotten, and with them some early ends. */
    Cutoffs forgetting(long stamp, Set<String> tables) {
        Map<String, Long> kept = new HashMap<>(early);
        kept.keySet().removeAll(tables);
        return new Cutoffs(Math.max(earliest, stamp), Math.max(forgotten, stamp), kept);
    }

    /** Combines these with those of a backup or a copy, whose ends hold. */
    Cutoffs with(Cutoffs loaded) {
        Map<String, Long> ends = new HashMap<>(early);
        ends.putAll(loaded.early);
        return new Cutoffs(Math.max(earliest, loaded.earliest), Math.max(forgotten, loaded.forgotten), ends);
    }
}
