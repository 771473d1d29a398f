package io.leaderboard.internal.archive;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.FixedSource;
import io.leaderboard.internal.engine.read.Format;
import io.leaderboard.internal.engine.read.Reader;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.model.Tiers;
import io.leaderboard.internal.model.period.Period;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a period from the store while the store has it, and otherwise from the first tier that has it. */
public final class TieredReads extends Reads {
    private static final long WHOLE = -1;
    private static final long NOT_READ = -2;

    private final ShardSet shardSet;
    private final Period period;
    private final @Nullable Reads store;
    // The cap when a stream began. A move to a tier that keeps fewer members would cut the stream short.
    private final @Nullable AtomicLong pinnedCap;

    private TieredReads(ShardSet shardSet, Period period, @Nullable Reads store, @Nullable AtomicLong pinnedCap) {
        super(Format.of(shardSet.board()));
        this.shardSet = shardSet;
        this.period = period;
        this.store = store;
        this.pinnedCap = pinnedCap;
    }

    public static Reads of(ShardSet shardSet, Period period, Reads store) {
        return !period.span().ranked()
                        || new PeriodArchives(shardSet, period.view()).tiers().isEmpty()
                ? store
                : new TieredReads(shardSet, period, store, null);
    }

    /** Returns reads that never touch the store. */
    static Reads archivedOnly(ShardSet shardSet, Period period) {
        return new TieredReads(shardSet, period, null, null);
    }

    @Override
    public Reads onCurrentRanking() {
        return new TieredReads(
                shardSet, period, store == null ? null : store.onCurrentRanking(), new AtomicLong(NOT_READ));
    }

    @Override
    public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
        if (store == null) {
            return inArchive(read);
        }
        if (!period.isOverFor(Duration.ZERO, shardSet.board().now())) {
            return store.run(read);
        }
        // The store is checked again after the read, because the table may have been freed or partly restored
        // meanwhile.
        return inStore().thenCompose(before -> {
            if (before.isEmpty()) {
                return inArchive(read);
            }
            pin(WHOLE);
            CompletableFuture<T> answer = store.run(read);
            return answer.handle(
                            (value, failure) -> failure != null && Futures.unwrap(failure) instanceof StoreException)
                    .thenCompose(outage -> outage ? completedFuture(before) : inStore())
                    .thenCompose(after -> after.equals(before) ? answer : inArchive(read));
        });
    }

    /** Returns whether the table is a restored one, or nothing if the store does not have the whole table. */
    private CompletableFuture<Optional<Boolean>> inStore() {
        return ArchiveState.wholeInStore(shardSet, List.of(period)).thenCompose(tables -> {
            Optional<Boolean> stored = Optional.ofNullable(tables.get(period.tableName()));
            return stored.isEmpty()
                    ? completedFuture(stored)
                    : isLeftOver().thenApply(leftOver -> stored.filter(any -> !leftOver));
        });
    }

    private CompletableFuture<Boolean> isLeftOver() {
        PeriodArchives archives = new PeriodArchives(shardSet, period.view());
        Tiers tiers = shardSet.board().maintenance().tiers();
        return ArchiveState.mayBeLeftOver(shardSet, period)
                .thenCompose(may -> may ? tiers.call(() -> archives.find(period).isPresent()) : completedFuture(false));
    }

    private <T> CompletableFuture<T> inArchive(Function<Reader, CompletableFuture<T>> read) {
        PeriodArchives archives = new PeriodArchives(shardSet, period.view(), store != null);
        Function<Map<Period, Copy>, T> readCopy = copies -> Futures.await(read.apply(readerOf(copies.get(period))));
        return shardSet.board().maintenance().tiers().call(() -> archives.read(List.of(period), readCopy));
    }

    /** A period that has no copy reads as empty. */
    private Reader readerOf(@Nullable Copy copy) {
        Board board = shardSet.board();
        if (copy == null) {
            pin(0);
            return new Reader(new FixedSource(Format.of(board), List.of()), Format.of(board), board.now());
        }
        Manifest manifest = copy.manifest();
        pin(manifest.rows() < manifest.total() ? manifest.rows() : WHOLE);
        return ArchivedSource.reader(board, copy);
    }

    private void pin(long cap) {
        if (pinnedCap != null && !pinnedCap.compareAndSet(NOT_READ, cap) && pinnedCap.get() != cap) {
            throw new LeaderboardException("period " + period.span().id() + " of " + shardSet
                    + " was cut to its best members or deleted while it was being streamed; start again");
        }
    }
}
