package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Setback;
import io.leaderboard.internal.spi.Setback.Verdict;
import io.leaderboard.internal.spi.ShardMemory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Decides whether what a store misses is a loss, and finds out whether a ranking is whole before it is paid from. */
final class LossAlarm implements Setback.Judge {
    /** Every store that is connected looks for a loss once a second. This leaves it time to reconnect and to record one. */
    private static final long WITNESS_NANOS = Duration.ofSeconds(3).toNanos();

    private final Registration board;
    private final KnownRecords known;
    private final Function<ShardSetAddress, Shards> shardsAt;
    private final ShardMemory memory;
    private final long longAgoNanos = System.nanoTime() - WITNESS_NANOS;
    // A server that started before this handle made the board cannot have lost any of it.
    private volatile long madeNanos = longAgoNanos;

    LossAlarm(KnownRecords known, Function<ShardSetAddress, Shards> shardsAt) {
        this.known = known;
        this.shardsAt = shardsAt;
        board = known.board();
        memory = board.backend().shards().memory();
    }

    @Override
    public long boardMillis() {
        return board.options().clock().millis();
    }

    @Override
    public CompletableFuture<Verdict> judge(Setback setback) {
        Shards shards = shardsAt.apply(ShardSetAddress.of(board, setback.shard()));
        return known.confirmAlive()
                .thenCompose(ignored -> isExcused(shards, setback))
                .thenCompose(excused -> excused ? completedFuture(Verdict.EXCUSED) : record(shards, setback))
                .exceptionallyCompose(failure -> Futures.unwrap(failure) instanceof BoardDeletedException
                                || Futures.unwrap(failure) instanceof DefinitionConflictException
                        ? completedFuture(Verdict.EXCUSED)
                        : CompletableFuture.failedFuture(failure));
    }

    /**
     * Brings {@link KnownRecords#losses} up to date for a step that cannot be undone. If a server has just restarted or been
     * replaced, another instance may be the only one that knows what it lost, so this waits for that instance's word.
     */
    CompletableFuture<Void> verify(Shards shards) {
        if (memory.equals(ShardMemory.NONE)) {
            // Such a store loses nothing, but a restore records a loss there too.
            return known.losses().load();
        }
        return known.ledgerMark()
                .check()
                .thenCompose(ignored -> memory.verify(shards.list()))
                .thenCompose(ignored -> known.losses().load())
                .thenCompose(ignored -> {
                    long left = doubtEndsNanos() - System.nanoTime();
                    if (left > 0
                            && known.declarations().hasHandlersOrArchives()
                            && known.losses().of(shards.address()).isEmpty()) {
                        return Futures.delay(Duration.ofNanos(left)).thenCompose(waited -> verify(shards));
                    }
                    return Futures.done();
                });
    }

    void madeBoard() {
        madeNanos = System.nanoTime();
    }

    private long doubtEndsNanos() {
        long ledgerLostNanos = known.ledgerMark().lostNanos().orElse(longAgoNanos);
        long change = memory.serverChangeNanos().orElse(madeNanos);
        return WITNESS_NANOS + (change - madeNanos > 0 && change - ledgerLostNanos > 0 ? change : ledgerLostNanos);
    }

    private CompletableFuture<Boolean> isExcused(Shards shards, Setback setback) {
        return (shards.address().isRoot() ? completedFuture(false) : wasDropped(shards, setback))
                .thenCompose(dropped ->
                        dropped ? completedFuture(true) : known.losses().isExcused(setback.seenMillis()));
    }

    private CompletableFuture<Boolean> wasDropped(Shards partition, Setback setback) {
        return new PartitionLife(partition)
                .isBeingDropped()
                .thenCompose(dropping -> dropping
                        ? completedFuture(true)
                        : new DroppedPartitions(known).explains(partition.address(), setback));
    }

    /** A shard that left a trace refuses all calls, so nothing can be paid from it, and its keys may yet be restored. */
    private CompletableFuture<Verdict> record(Shards shards, Setback setback) {
        CompletableFuture<List<Integer>> traced =
                setback.absent() ? new LostShards(shards).find() : completedFuture(List.of());
        ShardSetAddress affected = setback.rolledBack() ? ShardSetAddress.root(board) : shards.address();
        return traced.thenCompose(lost -> lost.contains(setback.shard().index())
                ? completedFuture(Verdict.OPEN)
                : known.losses()
                        .add(affected, setback.soundAt())
                        .thenCompose(ignored -> known.restoreRecords())
                        .thenApply(ignored -> Verdict.LOST));
    }
}
