package io.leaderboard.internal.archive;

import io.leaderboard.DefinitionConflictException;
import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.model.Tiers;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.model.period.View;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds one view's periods in the tiers. A period is published in the next tier before it is deleted from the previous
 * one, so asking the tiers in order misses none. Its methods block.
 *
 * @param asksStore false to go by the marks that the handle remembers, which works while the store is down
 */
public record PeriodArchives(ShardSet shardSet, View view, boolean asksStore) {
    private static final int MAX_ATTEMPTS = 4;

    /** No period starts or ends after this. */
    static final long LAST_MILLIS = 1L << 50;

    public PeriodArchives(ShardSet shardSet, View view) {
        this(shardSet, view, true);
    }

    /** Returns every series of the board that a tier has and that is not hidden, also those of dropped partitions. */
    public static Set<Series> allSeries(Board board) {
        SeriesNames names = new SeriesNames(board);
        names.restore();
        if (!board.maintenance().tiers().isEmpty()) {
            names.read("");
        }
        return names.all().stream()
                .filter(series -> series.equals(names.of(series.partition(), SeriesNames.viewOf(series))))
                .collect(Collectors.toSet());
    }

    public Series series() {
        SeriesNames names = new SeriesNames(shardSet.board());
        String partition = shardSet.partition().orElse("");
        if (asksStore) {
            names.read(partition);
        }
        return names.of(partition, view.name());
    }

    /** Returns the series, with those of the deleted boards and partitions that had its names. */
    public Set<Series> withHiddenSeries() {
        Series own = series();
        Set<Series> all = new HashSet<>(Set.of(own));
        if (!own.view().equals(view.name()) || shardSet.board().registration().generation() > 1) {
            new SeriesNames(shardSet.board())
                    .all().stream()
                            .filter(series -> series.partition().equals(own.partition())
                                    && SeriesNames.viewOf(series).equals(view.name()))
                            .forEach(all::add);
        }
        return all;
    }

    public List<Tier> tiers() {
        return Tiers.canArchive(view.schedule())
                ? shardSet.board().maintenance().tiers().all()
                : List.of();
    }

    public Optional<Copy> find(Period period) {
        return Optional.ofNullable(find(List.of(period)).get(period));
    }

    /** Finds the copies of these periods. A tier that is down fails the call only if a period is found in no other. */
    Map<Period, Copy> find(List<Period> periods) {
        Map<Period, Copy> found = new HashMap<>();
        TreeMap<Long, Period> missing = new TreeMap<>();
        periods.forEach(period -> missing.put(period.order(), period));
        ArchiveException outage = null;
        for (Iterator<Tier> tiers = tiers().iterator(); tiers.hasNext() && !missing.isEmpty(); ) {
            try {
                for (Copy copy : published(tiers.next(), missing.firstKey(), missing.lastKey() + 1)) {
                    Period period = missing.remove(copy.manifest().startMillis());
                    if (period != null) {
                        found.put(period, readable(copy, period.span()));
                    }
                }
            } catch (ArchiveException e) {
                outage = e;
            }
        }
        if (outage != null && !missing.isEmpty()) {
            throw outage;
        }
        return found;
    }

    /**
     * Reads the copies of these periods, and reads again if one has moved meanwhile. The check is safe because an
     * archive stops listing a copy before it deletes the rows.
     */
    <T> T read(List<Period> periods, Function<Map<Period, Copy>, T> read) {
        Map<Period, Copy> copies = find(periods);
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            Supplier<T> result;
            try {
                T value = read.apply(copies);
                result = () -> value;
            } catch (ArchiveException e) {
                result = () -> {
                    throw e;
                };
            }
            Map<Period, Copy> after = copies.isEmpty() ? copies : find(periods);
            if (after.equals(copies)) {
                return result.get();
            }
            copies = after;
        }
        throw new ArchiveException("periods of " + shardSet + " moved " + MAX_ATTEMPTS + " times during one read");
    }

    /** Returns the archived periods that start in a range. They are not sorted, and a period may appear twice. */
    public Stream<Period> periods(long fromMillis, long toMillis) {
        return tiers().stream().flatMap(tier -> periods(tier, fromMillis, toMillis));
    }

    /** Returns the latest archived period. A tier that is down fails the call only if no other tier has a period. */
    Optional<Period> latest() {
        Optional<Period> previous = view.current(shardSet.board().now()).previous();
        long recent = previous.flatMap(Period::previous)
                .or(() -> previous)
                .map(Period::order)
                .orElse(Long.MIN_VALUE);
        ArchiveException outage = null;
        for (Tier tier : tiers()) {
            try {
                Optional<Period> latest = latest(tier, recent).or(() -> latest(tier, Long.MIN_VALUE));
                if (latest.isPresent()) {
                    return latest;
                }
            } catch (ArchiveException e) {
                outage = e;
            }
        }
        if (outage != null) {
            throw outage;
        }
        return Optional.empty();
    }

    private Optional<Period> latest(Tier tier, long fromMillis) {
        return periods(tier, fromMillis, Long.MAX_VALUE).max(Comparator.comparingLong(Period::order));
    }

    private Stream<Period> periods(Tier tier, long fromMillis, long toMillis) {
        return published(tier, fromMillis, toMillis).stream()
                .map(Copy::manifest)
                // An earlier board of this name may have had the same date in another zone.
                .flatMap(copy -> view
                        .schedule()
                        .named(copy.period())
                        .filter(span -> span.start().toEpochMilli() == copy.startMillis())
                        .stream())
                .map(span -> view.at(span.start()));
    }

    private List<Copy> published(Tier tier, long fromMillis, long toMillis) {
        return tier.archive().find(series(), fromMillis, toMillis).stream()
                .filter(Manifest::isPublished)
                .sorted(Comparator.comparingLong(Manifest::rows).reversed().thenComparingLong(Manifest::id))
                .map(manifest -> new Copy(tier.archive(), manifest))
                .toList();
    }

    private Copy readable(Copy copy, Span span) {
        Manifest manifest = copy.manifest();
        if (span.ends() && span.end().toEpochMilli() != manifest.endMillis()) {
            throw new DefinitionConflictException(copy.archive() + " has " + Copy.describe(manifest) + " until "
                    + Instant.ofEpochMilli(manifest.endMillis()) + ", but the board's period " + span.id()
                    + ", which has the same start, ends at " + span.end());
        }
        String ours = StoredRows.format(shardSet.board().definition());
        // Metadata can be switched on later, so a board may have periods of both formats.
        if (!manifest.format()
                .replace(StoredRows.WITH_METADATA, "")
                .equals(ours.replace(StoredRows.WITH_METADATA, ""))) {
            throw new DefinitionConflictException(copy.archive() + " has " + Copy.describe(manifest)
                    + " with the settings " + manifest.format() + ", but the board has " + ours);
        }
        return copy;
    }
}
