package io.leaderboard.internal.archive;

import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import io.leaderboard.internal.catalog.ArchiveMarks;
import io.leaderboard.internal.catalog.ArchiveMarks.Marks;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.value.StoredText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Names a board's series in its archives. The view's name is followed by a dot and the board's mark, and by an
 * underscore and the partition's, where they have one. So the periods of a deleted board or partition stay where they
 * are, and no later one of the name reads them. Its methods block.
 */
public record SeriesNames(Board board) {
    private static final int PAGE = 256;

    /** Learns the marks of a partition, or of the board for the empty name. */
    void read(String partition) {
        CompletableFuture<Boolean> searched = board.known().archiveMarks().areSearched();
        Futures.await(board.known().archiveMarks().read(partition));
        if (!Futures.await(searched)) {
            recoverMarks();
        }
    }

    /** Learns all marks, and gives the store those that it has lost. */
    public void restore() {
        if (!board.maintenance().tiers().isEmpty()) {
            board.known().archiveMarks().restore();
        }
    }

    /** Answers from the marks that this handle has read. */
    Series of(String partition, String view) {
        Marks marks = board.known().archiveMarks().of(partition);
        String ofBoard = marks.ofBoard().isEmpty() ? "" : "." + marks.ofBoard();
        String ofPartition =
                marks.ofPartition() == 0 ? "" : "_" + Long.toString(marks.ofPartition(), Character.MAX_RADIX);
        return new Series(board.name(), partition, view + ofBoard + ofPartition);
    }

    /** Returns the name of a series' view, without marks. */
    public static String viewOf(Series series) {
        return series.view().split("[._]", 2)[0];
    }

    /** Returns every series that a tier has under the board's name, hidden ones too. */
    public Set<Series> all() {
        Set<Series> all = new HashSet<>();
        board.maintenance().tiers().all().forEach(tier -> forEachCopy(tier, copy -> all.add(copy.series())));
        return all;
    }

    /** Hides what the archives have of a partition. It costs a record, unless they are known to have nothing. */
    public void hide(ShardSet partition) {
        if (board.declarations().lacksTiers() || mayHaveCopies(partition)) {
            board.known().archiveMarks().renew(partition.partition().orElseThrow());
        }
    }

    private boolean mayHaveCopies(ShardSet partition) {
        try {
            return board.views().stream()
                    .map(view -> new PeriodArchives(partition, view))
                    .anyMatch(archives -> archives.tiers().stream()
                            .anyMatch(tier -> !tier.archive()
                                    .find(archives.series(), -PeriodArchives.LAST_MILLIS, PeriodArchives.LAST_MILLIS)
                                    .isEmpty()));
        } catch (ArchiveException down) {
            return true;
        }
    }

    /** A ledger may have begun after a loss. The latest archived period then shows which use of the name this is. */
    private void recoverMarks() {
        Map<Series, Long> marked = new HashMap<>();
        AtomicLong plainEnd = new AtomicLong(Long.MIN_VALUE);
        boolean askedAll = true;
        try {
            for (Tier tier : board.maintenance().tiers().all()) {
                forEachCopy(tier, copy -> {
                    if (marksOf(copy.series()).ofBoard().isEmpty()) {
                        plainEnd.accumulateAndGet(copy.endMillis(), Math::max);
                    }
                    if (!viewOf(copy.series()).equals(copy.series().view())) {
                        marked.merge(copy.series(), copy.endMillis(), Math::max);
                    }
                });
            }
        } catch (ArchiveException down) {
            // The earlier tiers have the latest periods, and they must stay readable.
            askedAll = false;
        }
        ArchiveMarks marks = board.known().archiveMarks();
        marked.entrySet().stream()
                .filter(series -> series.getValue() >= plainEnd.get()
                        && !marksOf(series.getKey()).ofBoard().isEmpty())
                .max(Map.Entry.comparingByValue())
                .ifPresent(latest ->
                        Futures.awaitWrite(marks.offer(marksOf(latest.getKey()).ofBoard())));
        for (Series series : marked.keySet()) {
            Marks own = marksOf(series);
            if (own.ofPartition() > 0 && own.ofBoard().equals(marks.of("").ofBoard())) {
                marks.raise(series.partition(), own.ofPartition());
            }
        }
        if (askedAll) {
            marks.noteSearch();
        }
    }

    private static Marks marksOf(Series series) {
        String[] parts = series.view().split("_", 2);
        int dot = parts[0].indexOf('.');
        Function<String, Long> number = text -> Long.parseLong(text, Character.MAX_RADIX);
        long ofPartition = parts.length == 1 ? 0 : StoredText.parse("mark of an archived partition", parts[1], number);
        return new Marks(dot < 0 ? "" : parts[0].substring(dot + 1), ofPartition);
    }

    private void forEachCopy(Tier tier, Consumer<Manifest> action) {
        List<Manifest> page = List.of();
        do {
            long after = page.isEmpty() ? 0 : page.get(page.size() - 1).id();
            page = tier.archive().endedBy(board.name(), PeriodArchives.LAST_MILLIS, after, PAGE);
            page.forEach(action);
        } while (page.size() >= PAGE);
    }
}
