package io.leaderboard.internal.engine.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.LeaderboardException;
import io.leaderboard.RankStyle;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.index.RankIndex;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Scan;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Puts all members of a table in order, in this process. It only reads the store. Each member is there once, with
 * a score that it had during the scan. Its methods block.
 */
public final class ScannedRanking {
    private static final long MIB = 1 << 20;
    /** The heap that the rest of a small program takes. */
    private static final long OTHER_BYTES = 32 * MIB;

    private final ShardSet shardSet;
    private final Reads stored;
    private final long heapBytes;
    private final RankIndex index;

    private ScannedRanking(ShardSet shardSet, Table table, long heapBytes) {
        this.shardSet = shardSet;
        this.heapBytes = heapBytes;
        stored = LiveReads.of(shardSet, now -> table.as(Table.Role.READ_FROM_PRIMARY));
        index = new RankIndex(stored.format.codec(), stored.format.style() == RankStyle.DENSE);
    }

    /**
     * Scans every shard, and returns reads that need the store no more.
     *
     * @param progress is told after each step how many members have been read
     * @throws LeaderboardException if a heap of this size is too small, or the table is replaced, purged, split or moved on meanwhile
     */
    public static Reads load(ShardSet shardSet, Supplier<Table> current, long heapBytes, LongConsumer progress) {
        Table table = current.get();
        Reads loaded = new ScannedRanking(shardSet, table, heapBytes).load(progress);
        if (!current.get().equals(table)) {
            throw new LeaderboardException(
                    "the window of " + shardSet + " moved on while it was being read; start again");
        }
        return loaded;
    }

    private Reads load(LongConsumer progress) {
        // Each shard is held to an edition of its own, because one that was lost stays behind the others for good.
        // If a replacement is half done, counting the members finishes it, and so the scan meets another edition.
        List<Long> editions = editions();
        long expected = Futures.await(stored.size());
        checkRoom(expected);
        index.reserve((int) expected);
        for (int shard = 0; shard < editions.size(); shard++) {
            Scan step = Scan.EMPTY;
            do {
                step = step(editions, shard, step.cursor());
                step.positions().forEach(index::put);
                checkRoom(Math.max(expected, index.size()));
                progress.accept(index.size());
            } while (!step.isLast());
        }
        if (index.size() < expected && Futures.await(stored.size()) == 0) {
            throw changed();
        }
        return Futures.await(stored.run(reader -> completedFuture(inMemory(reader))));
    }

    private List<Long> editions() {
        return Futures.await(Futures.each(
                Futures.await(
                        stored.run(reader -> completedFuture(reader.source().shards()))),
                shard -> stored.run(reader ->
                        reader.source().read(shard, Query.atIndex(0)).thenApply(ignored -> editionIn(reader)))));
    }

    private Scan step(List<Long> editions, int shard, String cursor) {
        return Futures.await(stored.run(reader -> {
            if (reader.source().shards() != editions.size()) {
                return CompletableFuture.failedFuture(changed());
            }
            return reader.source().scan(shard, cursor).thenApply(step -> {
                if (editionIn(reader) != editions.get(shard)) {
                    throw changed();
                }
                return step;
            });
        }));
    }

    /** A shard that does not exist yet begins with edition 0. */
    private static long editionIn(Reader reader) {
        return Math.max(0, ((StoredSource) reader.source()).edition());
    }

    /** Before the scan, the estimate assumes short ids and no metadata. Some collectors keep only two thirds of a heap for old objects. */
    private void checkRoom(long members) {
        long needed = index.bytesFor(members) * 3 / 2 + OTHER_BYTES;
        if (needed > heapBytes) {
            long mebibytes = (needed + MIB - 1) / MIB;
            throw new LeaderboardException("putting the " + members + " members of " + shardSet
                    + " in order needs a heap of about " + mebibytes + " MiB, but this one has " + heapBytes / MIB
                    + " MiB; give Java the option -Xmx" + (mebibytes + mebibytes / 4) + "m");
        }
    }

    private LeaderboardException changed() {
        return new LeaderboardException(
                "the ranking of " + shardSet + " was replaced, purged or split while it was being read; start again");
    }

    /** The store's reader has the time whose scores a board that decays shows. */
    private Reads inMemory(Reader ofStore) {
        Format atEnd = ofStore.format();
        Reader reader =
                new Reader(new IndexSource(index, atEnd, ofStore.source().cap()), atEnd, ofStore.asOf());
        return new Reads(atEnd) {
            @Override
            public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
                return read.apply(reader);
            }
        };
    }
}
