package io.leaderboard.internal.archive;

import io.leaderboard.archive.Archive;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.model.Tiers;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Takes members out of archived periods, by writing new copies and then deleting the old ones. The caller must hold the lease of the
 * series' housekeeping. Its methods block.
 *
 * <p>A period is recorded before anything of it changes, and until all its old copies are gone. That is needed because a capped copy
 * does not show whether its total counts a member.
 */
public record ArchiveErasure(Board board, List<String> members, Runnable leaseCheck) {
    private static final int AT_ONCE = 1_000;

    /** Records that the copies of a period are superseded. */
    public void supersede(Series series, long startMillis) {
        Futures.awaitWrite(records(series).putIfAbsent(Long.toString(startMillis), "-"));
    }

    /** Returns the starts of the series' periods whose copies must be replaced, and deletes its drafts. */
    public Set<Long> affected(Series series) {
        Set<Long> starts = new TreeSet<>();
        if (!board.declarations().lacksTiers()) {
            Futures.await(records(series).all())
                    .keySet()
                    .forEach(start -> starts.add(StoredText.number("start of a period", start)));
        }
        for (Tier tier : board.maintenance().tiers().all()) {
            List<Manifest> published = new ArrayList<>();
            for (Manifest copy : tier.archive().find(series, -PeriodArchives.LAST_MILLIS, PeriodArchives.LAST_MILLIS)) {
                if (copy.isPublished()) {
                    published.add(copy);
                } else {
                    leaseCheck.run();
                    tier.archive().delete(copy);
                }
            }
            Set<Long> holding = rowsOfMembers(tier.archive(), published).keySet();
            published.stream()
                    .filter(copy -> holding.contains(copy.id()))
                    .forEach(copy -> starts.add(copy.startMillis()));
        }
        return starts;
    }

    /** {@code original} is the period in the store, already without the members, if the archived copies were made from that. */
    public void rewrite(Series series, long startMillis, Optional<Rows> original) {
        supersede(series, startMillis);
        Map<Tier, List<Copy>> old = new LinkedHashMap<>();
        for (Tier tier : board.maintenance().tiers().all()) {
            old.put(tier, Copy.allOf(tier.archive(), series, startMillis));
        }
        List<Copy> all = old.values().stream().flatMap(List::stream).toList();
        old.forEach((tier, copies) -> fullest(copies).ifPresent(own -> {
            // A capped copy is made from the fullest source, which knows its new total and who moves up into it.
            Rows source = missingRows(own.manifest()) == 0
                    ? without(own)
                    : original.orElseGet(() -> without(fullest(all).orElseThrow()))
                            .inFormatOf(own.manifest());
            long wanted = Math.max(own.manifest().rows(), Tiers.rowsKept(tier));
            new Mover(board, tier, leaseCheck)
                    .write(source, Math.min(source.manifest().rows(), wanted));
        }));
        for (Copy copy : all) {
            leaseCheck.run();
            copy.delete();
        }
        // Otherwise the record stays for a handle that has every tier.
        if (!board.declarations().lacksTiers()) {
            Futures.awaitWrite(records(series).swap(Long.toString(startMillis), "-", null));
        }
    }

    /** Of two equally full copies, the one with the lower total is from a later attempt. */
    private static Optional<Copy> fullest(List<Copy> copies) {
        return copies.stream()
                .filter(copy -> copy.manifest().isPublished())
                .min(Comparator.comparing(
                        Copy::manifest,
                        Comparator.comparingLong(ArchiveErasure::missingRows).thenComparingLong(Manifest::total)));
    }

    private static long missingRows(Manifest copy) {
        return copy.total() - copy.rows();
    }

    private Rows without(Copy copy) {
        copy.checkIntact("so it cannot be rewritten; delete that period with History.erase");
        Map<Long, Set<Long>> gone = rowsOfMembers(copy.archive(), List.of(copy.manifest()));
        return new RowsWithout(copy, gone.getOrDefault(copy.manifest().id(), Set.of()));
    }

    /** Returns the members' ordinals by the id of each copy that has any. */
    private Map<Long, Set<Long>> rowsOfMembers(Archive archive, List<Manifest> copies) {
        Map<Long, Set<Long>> found = new HashMap<>();
        for (List<Manifest> someCopies : Paged.pieces(copies, AT_ONCE)) {
            for (List<String> someMembers : Paged.pieces(members, AT_ONCE)) {
                archive.lookUp(someCopies, someMembers)
                        .forEach((id, rows) -> rows.forEach(row -> found.computeIfAbsent(id, ignored -> new HashSet<>())
                                .add(row.ordinal())));
            }
        }
        return found;
    }

    private Ledger records(Series series) {
        return board.records(StoredKind.SUPERSEDED_COPIES)
                .under(Names.escape(series.partition()) + "/" + series.view() + "/");
    }
}
