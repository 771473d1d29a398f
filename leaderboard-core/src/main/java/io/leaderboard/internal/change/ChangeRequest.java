package io.leaderboard.internal.change;

import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.model.AttemptLimit;
import io.leaderboard.internal.model.Combinations;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a user wants changed. Null stands for no change.
 *
 * @param exactTop 0 to switch it off
 */
public record ChangeRequest(
        @Nullable Integer shards,
        @Nullable Integer exactTop,
        boolean metadata,
        @Nullable AttemptLimit attempts,
        @Nullable Duration logKept,
        List<Schedule> resets,
        List<Schedule> totals,
        Map<String, Instant> seasonEnds) {
    public boolean changesOnlyShards() {
        return equals(new ChangeRequest(shards, null, false, null, null, List.of(), List.of(), Map.of()));
    }

    /** Returns the settings after the change, or throws if they cannot be right. */
    Definition applyTo(BoardState state) {
        Definition from = state.definition();
        int count = Objects.requireNonNullElse(shards, from.shards());
        if (count % from.shards() != 0) {
            throw new IllegalArgumentException(
                    "shards must be a multiple of the present " + from.shards() + ", but is " + count);
        }
        SeasonList seasons = movedSeasons(state.seasons());
        List<Schedule> present = from.resets().stream()
                .map(reset -> reset instanceof SeasonList ? seasons : reset)
                .toList();
        List<Schedule> allTotals = with(present.subList(from.firstTotal(), present.size()), totals);
        List<Schedule> views = Stream.concat(
                        with(present.subList(0, from.firstTotal()), resets).stream(), allTotals.stream())
                .toList();
        checkViews(state.views(), views);
        AttemptLimit limit = attempts == null ? from.attempts() : attempts;
        if (limit != null && limit.schedule() instanceof SeasonList) {
            limit = new AttemptLimit(limit.attempts(), BoardState.seasonsIn(views));
        }
        Definition next = new Definition(
                from.aggregation(),
                from.orders(),
                from.rankStyle(),
                from.encoding(),
                from.decimals(),
                count,
                from.cap(),
                Objects.requireNonNullElse(exactTop, from.exactTop()),
                views,
                allTotals.size(),
                metadata || from.metadata(),
                limit,
                from.decay(),
                logKept == null ? from.logKept() : logKept);
        Combinations.check(next);
        return next;
    }

    /** Returns every end that each changed season will have had. */
    Map<String, List<Instant>> endsAfter(BoardState state) {
        Map<String, List<Instant>> all = new HashMap<>(state.revision().seasonEnds());
        seasonEnds.forEach((id, end) -> {
            Instant present = state.seasons().named(id).orElseThrow().end();
            if (!present.equals(end)) {
                List<Instant> earlier = all.getOrDefault(id, List.of(present));
                all.put(id, Stream.concat(earlier.stream(), Stream.of(end)).toList());
            }
        });
        return all;
    }

    private SeasonList movedSeasons(SeasonList present) {
        for (String id : seasonEnds.keySet()) {
            if (present.named(id).isEmpty()) {
                throw new IllegalArgumentException("the board has no season '" + id + "'");
            }
        }
        SeasonList checked = SeasonList.NONE;
        for (Span season : present.withEnds(seasonEnds).seasons()) {
            checked = checked.then(season.id(), season.start(), season.end());
        }
        return checked;
    }

    /** Leaves out what is there already, so that a change is safe to run twice. */
    private static List<Schedule> with(List<Schedule> present, List<Schedule> added) {
        Map<String, Schedule> byText = new LinkedHashMap<>();
        Stream.concat(present.stream(), added.stream())
                .forEach(schedule -> byText.putIfAbsent(schedule.toString(), schedule));
        return List.copyOf(byText.values());
    }

    /** Views of one kind are numbered in order, with totals last. Their tables and archives go by those names. */
    private static void checkViews(List<View> present, List<Schedule> next) {
        Limits.checkRange("the number of resets and totals", next.size(), 1, Limits.MAX_RESETS);
        if (next.stream().map(Schedule::toString).distinct().count() < next.size()) {
            throw new IllegalArgumentException(
                    "resets and totals must differ, with all seasons in one, but would be " + next);
        }
        Set<String> named = View.of(next).stream()
                .map(view -> view.name() + view.schedule())
                .collect(Collectors.toSet());
        for (View view : present) {
            if (!named.contains(view.name() + view.schedule())) {
                throw new IllegalArgumentException(
                        "a reset cannot be added beside the total " + view.schedule() + ", which is of the same kind");
            }
        }
    }
}
