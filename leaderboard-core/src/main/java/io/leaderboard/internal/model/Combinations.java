package io.leaderboard.internal.model;

import io.leaderboard.Aggregation;
import io.leaderboard.RankStyle;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.internal.model.period.AllTime;
import io.leaderboard.internal.model.period.Rolling;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.model.period.SeasonList;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Refuses optional settings that cannot be right together. */
public final class Combinations {
    /** Calendars are compared over this many periods from a fixed day. For days, that covers several clock changes. */
    private static final int COMPARED_PERIODS = 1_000;

    private static final Instant COMPARED_FROM = Instant.parse("2025-01-01T00:00:00Z");

    private Combinations() {}

    public static void check(Definition board) {
        boolean packed = board.encoding() == ScoreEncoding.PACKED;
        if (board.exactTop() > 0) {
            refuse("exactTop", packed, "encoding PACKED, which has no index of scores");
            refuse("exactTop", board.rankStyle() == RankStyle.DENSE, "rankStyle DENSE, which a sample cannot estimate");
            refuse("exactTop", board.cap() > 0, "keepBest, which forgets the other members");
            boolean rolls = board.resets().stream().anyMatch(Rolling.class::isInstance);
            refuse("exactTop", rolls, "a rolling window, whose best members keep falling");
        }
        if (board.decay() != null) {
            Aggregation aggregation = board.aggregation();
            RankStyle style = board.rankStyle();
            refuse("halfLife", aggregation != Aggregation.SUM, "aggregation " + aggregation + "; it needs SUM");
            refuse("halfLife", packed, "encoding PACKED, which has no room for its sums");
            refuse(
                    "halfLife",
                    style != RankStyle.ORDINAL,
                    "rankStyle " + style + ", because rounded scores have no real ties");
            refuse("halfLife", board.orders().size() > 1, "several columns");
            refuse("halfLife", !board.resets().equals(List.of(AllTime.INSTANCE)), "other resets than Reset.never()");
        }
        AttemptLimit attempts = board.attempts();
        if (attempts != null) {
            refuse("maxAttempts", attempts.schedule() instanceof Rolling, "a rolling window as its reset");
            refuse(
                    "maxAttempts",
                    attempts.schedule() instanceof SeasonList && !board.resets().contains(attempts.schedule()),
                    "other seasons than the board's own");
        }
        if (board.totals() > 0) {
            refuse("totals", packed, "encoding PACKED, whose range a total may leave");
            refuse("totals", board.cap() > 0, "keepBest, because a forgotten member's period would count twice");
            refuse("totals", !Tiers.canArchive(board.resets().get(0)), "a first reset whose periods never end");
            board.resets().stream()
                    .skip(board.firstTotal())
                    .forEach(total -> checkNesting(board.resets().get(0), total));
        }
    }

    private static void checkNesting(Schedule first, Schedule total) {
        refuse("totals", total instanceof Rolling, "a rolling window as a total");
        if (total instanceof AllTime) {
            return;
        }
        refuse(
                "totals",
                first instanceof SeasonList,
                total + " over seasons, because a later season may not fit in it");
        UnaryOperator<Instant> nextEnd = start -> total.spanAt(start).end();
        Stream<Instant> bounds = total instanceof SeasonList seasons
                ? seasons.seasons().stream().flatMap(season -> Stream.of(season.start(), season.end()))
                : Stream.iterate(nextEnd.apply(COMPARED_FROM), nextEnd).limit(COMPARED_PERIODS);
        bounds.filter(bound -> !first.spanAt(bound).start().equals(bound))
                .findFirst()
                .ifPresent(bound -> {
                    throw new IllegalArgumentException("the first reset's periods must nest within each total's, but "
                            + total + " has a bound at " + bound + ", inside a period of " + first);
                });
    }

    private static void refuse(String setting, boolean conflicts, String other) {
        if (conflicts) {
            throw new IllegalArgumentException(setting + " cannot be used with " + other);
        }
    }
}
