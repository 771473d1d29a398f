package io.leaderboard.internal.catalog;

import io.leaderboard.DefinitionConflictException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps the seasons in one record of the ledger, so that a season's id has the same bounds on every handle. */
public final class StoredSeasons {
    private static final String KEY = StoredKind.SEASONS.ledgerPlace().name();

    /** Every running handle has read the seasons again within this time. */
    private static final Duration NOTICE = Duration.ofMinutes(1);

    private StoredSeasons() {}

    /** Returns the records of the seasons that were added so late that running handles must be made to learn of them. */
    public static Ledger addedLate(Board board) {
        return board.records(StoredKind.LATE_SEASONS);
    }

    static CompletableFuture<SeasonList> read(Ledger ledger) {
        return ledger.get(KEY).thenApply(StoredSeasons::parse);
    }

    /**
     * Stores the seasons that are new, and returns them together with those stored before.
     *
     * @param earliest when a season may start that is added to stored ones
     */
    static CompletableFuture<SeasonList> merge(Board board, SeasonList given, Instant earliest) {
        return board.ledger().get(KEY).thenCompose(stored -> merge(board, given, earliest, stored));
    }

    private static CompletableFuture<SeasonList> merge(
            Board board, SeasonList given, Instant earliest, Optional<String> stored) {
        Revision revision = board.state().revision();
        SeasonList known = parse(stored).withEnds(revision.presentSeasonEnds());
        SeasonList merged = known;
        for (Span asGiven : given.seasons()) {
            // A handle may still be built with an end that the season had before a change.
            List<Instant> ends = revision.seasonEnds().getOrDefault(asGiven.id(), List.of());
            Span season = ends.contains(asGiven.end())
                    ? new Span(asGiven.id(), asGiven.start(), ends.get(ends.size() - 1), true)
                    : asGiven;
            if (stored.isPresent()
                    && known.named(season.id()).isEmpty()
                    && season.start().isBefore(earliest)) {
                throw new DefinitionConflictException("season '" + season.id() + "' of board '" + board.name()
                        + "' is a total and would miss earlier writes; a new one must start at " + earliest
                        + " or later");
            }
            try {
                merged = known.seasons().contains(season)
                        ? merged
                        : merged.then(season.id(), season.start(), season.end());
            } catch (IllegalArgumentException conflict) {
                throw new DefinitionConflictException(
                        "board '" + board.name() + "' exists with other seasons: " + conflict.getMessage());
            }
        }
        return merged.equals(known)
                ? CompletableFuture.completedFuture(known)
                : board.ledger()
                        .swap(KEY, stored.orElse(null), text(merged))
                        .thenCompose(after -> merge(board, given, earliest, after))
                        .thenCompose(all -> noteLate(board, known, all).thenApply(ignored -> all));
    }

    /** With one view there is no need, because a handle asks the store before it rejects a write that no view ranks. */
    private static CompletableFuture<Void> noteLate(Board board, SeasonList before, SeasonList after) {
        Instant now = board.now();
        return Futures.forAll(
                after.seasons().stream()
                        .filter(season -> board.views().size() > 1
                                && !before.seasons().isEmpty()
                                && before.named(season.id()).isEmpty())
                        .filter(season -> season.start().isBefore(now.plus(NOTICE))
                                && season.end().isAfter(now))
                        .toList(),
                season -> addedLate(board).putIfAbsent(Names.escape(season.id()), "-"));
    }

    private static SeasonList parse(Optional<String> record) {
        return record.map(text -> StoredText.parse("list of seasons", text, StoredSeasons::seasonsIn))
                .orElse(SeasonList.NONE);
    }

    private static SeasonList seasonsIn(String text) {
        return new SeasonList(Stream.of(text.split(";", -1))
                .map(season -> season.split(",", 3))
                .map(parts -> new Span(Names.unescape(parts[0]), bound(parts[1]), bound(parts[2]), true))
                .toList());
    }

    private static Instant bound(String text) {
        return Limits.checkYears("a season's bound", Instant.parse(text));
    }

    private static String text(SeasonList list) {
        return list.seasons().stream()
                .map(season -> Names.escape(season.id()) + "," + season.start() + "," + season.end())
                .collect(Collectors.joining(";"));
    }
}
