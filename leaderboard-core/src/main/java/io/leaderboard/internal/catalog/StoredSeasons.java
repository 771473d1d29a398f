package io.leaderboard.internal.catalog;

import io.leaderboard.DefinitionConflictException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps the seasons in one record of the ledger, so that a season's id has the same bounds on every handle. */
public record StoredSeasons(BoardSettings settings, Supplier<BoardState> state) {
    private static final String KEY = StoredKind.SEASONS.ledgerPlace().name();

    /** Every running handle has read the seasons again within this time. */
    private static final Duration NOTICE = Duration.ofMinutes(1);

    /** Stores the seasons of a board whose data is about to be loaded, however old they are. Blocks. */
    public void adopt(SeasonList seasons) {
        if (!seasons.seasons().isEmpty()) {
            learn(Futures.awaitWrite(merge(seasons, Instant.MIN)));
        }
    }

    /** Stores the seasons of a definition that are new. Blocks. */
    public void add(Definition given) {
        SeasonList seasons = BoardState.seasonsIn(given.resets());
        // A total must see every write to its periods, also those with a future time and those of handles that learn of
        // it late.
        Duration ahead = Collections.min(List.of(settings.options().futureTolerance(), Duration.ofDays(366)))
                .plusMinutes(1);
        Instant earliest = given.resets().indexOf(seasons) >= given.firstTotal() ? now().plus(ahead) : Instant.MIN;
        if (!seasons.seasons().isEmpty()) {
            learn(Futures.await(merge(seasons, earliest)));
        } else {
            Futures.await(reload());
        }
    }

    /** Reads the seasons that other processes have added. */
    public CompletableFuture<Void> reload() {
        return state.get().hasSeasons() ? read(ledger()).thenAccept(this::learn) : Futures.done();
    }

    /** Returns the records of the seasons that were added so late that running handles must be made to learn of them. */
    public Ledger addedLate() {
        return ledger().of(StoredKind.LATE_SEASONS, "");
    }

    static CompletableFuture<SeasonList> read(Ledger ledger) {
        return ledger.get(KEY).thenApply(StoredSeasons::parse);
    }

    /**
     * Stores the seasons that are new, and returns them together with those stored before.
     *
     * @param earliest when a season may start that is added to stored ones
     */
    CompletableFuture<SeasonList> merge(SeasonList given, Instant earliest) {
        return ledger().get(KEY).thenCompose(stored -> merge(given, earliest, stored));
    }

    private CompletableFuture<SeasonList> merge(SeasonList given, Instant earliest, Optional<String> stored) {
        Revision revision = state.get().revision();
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
                throw new DefinitionConflictException("season '" + season.id() + "' of board '" + settings.name()
                        + "' is a total and would miss earlier writes; a new one must start at " + earliest
                        + " or later");
            }
            try {
                merged = known.seasons().contains(season)
                        ? merged
                        : merged.then(season.id(), season.start(), season.end());
            } catch (IllegalArgumentException conflict) {
                throw new DefinitionConflictException(
                        "board '" + settings.name() + "' exists with other seasons: " + conflict.getMessage());
            }
        }
        return merged.equals(known)
                ? CompletableFuture.completedFuture(known)
                : ledger().swap(KEY, stored.orElse(null), text(merged))
                        .thenCompose(after -> merge(given, earliest, after))
                        .thenCompose(all -> noteLate(known, all).thenApply(ignored -> all));
    }

    /** With one view there is no need, because a handle asks the store before it rejects a write that no view ranks. */
    private CompletableFuture<Void> noteLate(SeasonList before, SeasonList after) {
        Instant now = now();
        return Futures.forAll(
                after.seasons().stream()
                        .filter(season -> state.get().views().size() > 1
                                && !before.seasons().isEmpty()
                                && before.named(season.id()).isEmpty())
                        .filter(season -> season.start().isBefore(now.plus(NOTICE))
                                && season.end().isAfter(now))
                        .toList(),
                season -> addedLate().putIfAbsent(Names.escape(season.id()), "-"));
    }

    private void learn(SeasonList stored) {
        state.get().learn(stored);
    }

    private Ledger ledger() {
        return state.get().ledger();
    }

    private Instant now() {
        return settings.options().clock().instant();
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
