package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.archive.TieredReads;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.Bookmark;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.engine.read.Page;
import io.leaderboard.internal.engine.read.Reader;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.engine.write.Moderation;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Scan;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads what the source or the target of a copy has, in its store and in its archives. Its methods block. */
record CopySide(ShardSet shardSet) {
    private static final int PAGE = 1_000;

    Board board() {
        return shardSet.board();
    }

    /** Returns the board's partitions, also those that were dropped and are only in its archives. */
    Stream<String> partitions() {
        Board board = board();
        Set<String> archived = new TreeSet<>();
        PeriodArchives.allSeries(board).forEach(series -> archived.add(series.partition()));
        archived.remove("");
        return Stream.concat(archived.stream(), board.partitionNames().filter(name -> !archived.contains(name)));
    }

    List<Period> stored() {
        return Futures.await(shardSet.shards().inventory()).periods();
    }

    /** Asks the store before the archives, so that a period that moves meanwhile is not missed. */
    List<Period> periods() {
        return Stream.concat(stored().stream(), archived().stream())
                .distinct()
                .sorted(Comparator.comparingLong(Period::order))
                .toList();
    }

    /** Returns the periods that an archive has. */
    List<Period> archived() {
        return board().views().stream()
                .flatMap(view -> new PeriodArchives(shardSet, view).periods(Long.MIN_VALUE, Long.MAX_VALUE))
                .distinct()
                .toList();
    }

    /** Returns, by view, the order after the last period that has ever left the store. It was closed and settled before it left. */
    Map<String, Long> freed() {
        List<Period> archived = archived();
        Set<Period> originals = archived.isEmpty()
                ? Set.of()
                : stored().stream()
                        .filter(period -> ArchiveState.find(shardSet, period.tableName())
                                .filter(ArchiveState::isFromArchive)
                                .isEmpty())
                        .collect(Collectors.toSet());
        return archived.stream()
                .filter(period -> !originals.contains(period))
                .collect(Collectors.toMap(period -> period.view().name(), period -> period.order() + 1, Math::max));
    }

    long size(Period period) {
        return Futures.await(reads(period).size());
    }

    /** Returns how many rows the store has, without those of rolling windows, which only a writer can always count. */
    long storedMembers() {
        return stored().stream()
                .filter(period -> !period.view().rolls())
                .mapToLong(period -> Futures.await(
                        LiveReads.of(shardSet, now -> period.table()).hurried().size()))
                .sum();
    }

    boolean isBanned(String member) {
        return Futures.await(new Moderation(shardSet).isBanned(member));
    }

    /** Hands over the members that readers see in a period, wherever it is kept. A member may come twice. */
    void eachPage(Period period, Consumer<List<Position>> action) {
        Reads reads = reads(period);
        boolean ordered = board().definition().exactTop() == 0 || Futures.await(reads.run(Reader::isOrdered));
        if (ordered && pageInOrder(reads, action)) {
            return;
        }
        int shards = board().definition().shards();
        for (int shard = 0; shard < shards; shard++) {
            scan(reads, shard, action);
        }
        if (shards != board().definition().shards()) {
            throw new LeaderboardException(shardSet + " got more shards while it was read; run this again");
        }
    }

    private static void scan(Reads reads, int shard, Consumer<List<Position>> action) {
        Scan step = Scan.EMPTY;
        do {
            String cursor = step.cursor();
            step = Futures.await(reads.run(reader -> reader.source().scan(shard, cursor)));
            action.accept(step.positions());
        } while (!step.isLast());
    }

    /** Returns false if the table has got an edge meanwhile. */
    private boolean pageInOrder(Reads reads, Consumer<List<Position>> action) {
        Page page = Futures.await(reads.top(PAGE));
        while (true) {
            // A page does not say whether a sum consists only of zeros, so the members are looked up again.
            List<byte[]> members = page.rows().stream()
                    .map(row -> board().codec().memberBytes(row.position()))
                    .toList();
            action.accept(Futures.await(reads.run(reader -> reader.among(members))));
            if (!page.hasNext() || members.isEmpty()) {
                return !page.capped();
            }
            Bookmark last = new Bookmark(page.rows().get(members.size() - 1).position(), true, null);
            page = Futures.await(reads.run(reader -> reader.page(last, PAGE)));
        }
    }
    /** The period may come from the other side of the copy. */
    Reads reads(Period period) {
        Period own = board().registration().periodOf(period.tableName()).orElse(period);
        return TieredReads.of(shardSet, own, LiveReads.of(shardSet, now -> period.table()))
                .pinned();
    }
}
