package io.leaderboard.internal.model.period;

import io.leaderboard.internal.value.Limits;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Seasons in order of time. They are stored separately from the board's definition, so that more can be added. */
public record SeasonList(List<Span> seasons) implements Schedule {
    public static final SeasonList NONE = new SeasonList(List.of());

    private static final int MAX_SEASONS = 1_000;

    public SeasonList then(String id, Instant start, Instant end) {
        Span added = new Span(
                Limits.checkText("a season's id", id),
                Limits.checkYears("start", start),
                Limits.checkYears("end", end));
        if (end.isBefore(start.plusSeconds(1))) {
            throw new IllegalArgumentException(describe(added) + " must end at least a second after it starts");
        }
        Limits.checkRange("the number of seasons", seasons.size() + 1L, 1, MAX_SEASONS);
        for (Span other : seasons) {
            if (other.id().equals(id)
                    || (start.isBefore(other.end()) && other.start().isBefore(end))) {
                throw new IllegalArgumentException(describe(added) + " conflicts with " + describe(other));
            }
        }
        return new SeasonList(Stream.concat(seasons.stream(), Stream.of(added))
                .sorted(Comparator.comparing(Span::start))
                .toList());
    }

    /** Returns a copy in which some seasons, given by id, have another end. */
    public SeasonList withEnds(Map<String, Instant> ends) {
        UnaryOperator<Span> moved = own -> new Span(own.id(), own.start(), ends.getOrDefault(own.id(), own.end()));
        return ends.isEmpty()
                ? this
                : new SeasonList(seasons.stream().map(moved).toList());
    }

    @Override
    public String kind() {
        return "season";
    }

    @Override
    public Span spanAt(Instant time) {
        Instant gapStart = Instant.MIN;
        for (Span season : seasons) {
            if (time.isBefore(season.end())) {
                return season.contains(time) ? season : offSeason(gapStart, season.start());
            }
            gapStart = season.end();
        }
        return offSeason(gapStart, Instant.MAX);
    }

    @Override
    public Optional<Span> named(String id) {
        return seasons.stream().filter(season -> season.id().equals(id)).findAny();
    }

    private static Span offSeason(Instant start, Instant end) {
        return new Span("off-season", start, end, false);
    }

    private static String describe(Span season) {
        return "season '" + season.id() + "' (" + season.start() + " to " + season.end() + ")";
    }

    @Override
    public String toString() {
        return "seasons";
    }
}
