package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Setback;
import io.leaderboard.internal.spi.Setback.Verdict;
import io.leaderboard.internal.spi.ShardMemory;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Decides whether what a store misses is a loss, and finds out whether a ranking is whole before it is paid from. */
public final class LossAlarm implements Setback.Judge {
    /** Every store that is connected looks for a loss once a second. This leaves it time to reconnect and to record one. */
    private static final long WITNESS_NANOS = Duration.ofSeconds(3).toNanos();

    private final Board board;
    private final ShardMemory memory;
    // A server that started before this handle made the board cannot have lost any of it.
    private volatile long madeNanos = System.nanoTime() - WITNESS_NANOS;
    private volatile long ledgerLostNanos = madeNanos;

    LossAlarm(Board board) {
        this.board = board;
        memory = board.backend().shards().memory();
    }

    @Override
    public long boardMillis() {
        return board.options().clock().millis();
    }

    @Override
    public CompletableFuture<Verdict> judge(Setback setback) {
        ShardSet shardSet = board.shardSetOf(setback.shard());
        return board.confirmAlive()
                .thenCompose(ignored -> isExcused(shardSet, setback))
                .thenCompose(excused -> excused ? completedFuture(Verdict.EXCUSED) : record(shardSet, setback))
                .exceptionallyCompose(failure -> Futures.unwrap(failure) instanceof BoardDeletedException
                                || Futures.unwrap(failure) instanceof DefinitionConflictException
                        ? completedFuture(Verdict.EXCUSED)
                        : CompletableFuture.failedFuture(failure));
    }

    /**
     * Brings {@link Board#losses} up to date for a step that cannot be undone. If a server has just restarted or been
     * replaced, another instance may be the only one that knows what it lost, so this waits for that instance's word.
     */
    public CompletableFuture<Void> verify(ShardSet shardSet) {
        if (memory.equals(ShardMemory.NONE)) {
            // Such a store loses nothing, but a restore records a loss there too.
            return board.losses().load();
        }
        return board.ledgerMark()
                .check()
                .thenCompose(ignored -> memory.verify(shardSet.shards()))
                .thenCompose(ignored -> board.losses().load())
                .thenCompose(ignored -> {
                    long left = doubtEndsNanos() - System.nanoTime();
                    if (left > 0
                            && board.declarations().hasHandlersOrArchives()
                            && board.losses().of(shardSet).isEmpty()) {
                        return new CompletableFuture<Boolean>()
                                .completeOnTimeout(true, left, TimeUnit.NANOSECONDS)
                                .thenCompose(waited -> verify(shardSet));
                    }
                    return Futures.done();
                });
    }

    void madeBoard() {
        madeNanos = System.nanoTime();
    }

    /**
     * The ledger lists the partitions and what has been paid, so losing it is a loss if the board had data by then.
     *
     * @param seenMillis the server's time when the old ledger was last seen
     * @param newMillis when the new ledger was begun
     */
    CompletableFuture<Void> lostLedger(long seenMillis, long newMillis) {
        ledgerLostNanos = System.nanoTime();
        List<ShardMemory.Seen> seen = memory.shardsOf(board.name());
        return seen.stream().allMatch(shard -> shard.firstMillis() >= newMillis)
                ? Futures.done()
                : board.losses()
                        .isExcused(seenMillis)
                        .thenCompose(excused -> excused
                                ? Futures.done()
                                : board.losses()
                                        .add(
                                                board.root(),
                                                Collections.max(seen, Comparator.comparing(ShardMemory.Seen::soundAt))
                                                        .soundAt()));
    }

    private long doubtEndsNanos() {
        long change = memory.serverChangeNanos().orElse(madeNanos);
        return WITNESS_NANOS + (change - madeNanos > 0 && change - ledgerLostNanos > 0 ? change : ledgerLostNanos);
    }

    private CompletableFuture<Boolean> isExcused(ShardSet shardSet, Setback setback) {
        return (shardSet.isRoot() ? completedFuture(false) : new DroppedPartitions(board).explains(shardSet, setback))
                .thenCompose(dropped ->
                        dropped ? completedFuture(true) : board.losses().isExcused(setback.seenMillis()));
    }

    /** A shard that left a trace refuses all calls, so nothing can be paid from it, and its keys may yet be restored. */
    private CompletableFuture<Verdict> record(ShardSet shardSet, Setback setback) {
        return (setback.absent()
                        ? new LostShards(shardSet)
                                .find()
                                .thenApply(lost -> lost.contains(setback.shard().index()))
                        : completedFuture(false))
                .thenCompose(refusesCalls -> refusesCalls
                        ? completedFuture(Verdict.OPEN)
                        : board.losses()
                                .add(setback.rolledBack() ? board.root() : shardSet, setback.soundAt())
                                .thenCompose(ignored -> board.restoreRecords())
                                .thenApply(ignored -> Verdict.LOST));
    }
}
