package io.leaderboard.internal.catalog;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs the work that is recorded first and finished by anyone. Its methods block. A caller waits for the job's lease, while
 * housekeeping leaves a job to the instance that has it.
 *
 * @param purpose names the lease. Jobs whose every step is atomic in the store need none, and use only the static methods
 */
public record JobRunner(ShardSet shardSet, String purpose) {
    public static final int PARTITIONS_AT_ONCE = 64;

    private static final String BY_HOUSEKEEPING = "the next housekeeping finishes what is recorded";

    private record Visited(long done, long total, long skipped) implements Progress {
        @Override
        public String toString() {
            return done + " of " + total + " parts (the board and each of its partitions)";
        }
    }

    /** Returns the runner of all that closes, settles, moves or rewrites a shard set's periods. */
    public static JobRunner ofPeriods(ShardSet shardSet) {
        return new JobRunner(shardSet, "chores");
    }

    /** Waits for the lease, and throws if a live instance keeps it. */
    public <T> T call(Function<HeldLease, T> work) {
        return tryCall(work)
                .orElseThrow(() -> new LeaderboardException("housekeeping or another call has been busy with "
                        + shardSet + " for " + shardSet.board().maintenance().lease() + "; try again later"));
    }

    public void run(Consumer<HeldLease> work) {
        call(withResult(work));
    }

    /** Waits for the lease as long as a holder that has died could keep it, and returns nothing if a live one keeps it. */
    public <T> Optional<T> tryCall(Function<HeldLease, T> work) {
        long end = System.nanoTime() + shardSet.board().maintenance().lease().toNanos();
        Optional<T> result = callIfFree(work);
        while (result.isEmpty() && System.nanoTime() - end < 0) {
            Futures.await(Futures.delay(Duration.ofMillis(50)));
            result = callIfFree(work);
        }
        return result;
    }

    public boolean tryRun(Consumer<HeldLease> work) {
        return tryCall(withResult(work)).isPresent();
    }

    /** Returns nothing at once if another instance has the lease. */
    public <T> Optional<T> callIfFree(Function<HeldLease, T> work) {
        try (HeldLease lease = HeldLease.take(shardSet, purpose)) {
            return lease == null ? Optional.empty() : Optional.of(work.apply(lease));
        }
    }

    public boolean runIfFree(Consumer<HeldLease> work) {
        return callIfFree(withResult(work)).isPresent();
    }

    /** Runs the part of a job before its commit. What a failed undoing leaves is housekeeping's to undo. */
    public static <T> T prepare(Supplier<T> work, Runnable undo) {
        try {
            return work.get();
        } catch (Throwable failure) {
            try {
                undo.run();
            } catch (LeaderboardException leftToHousekeeping) {
                failure.addSuppressed(leftToHousekeeping);
            }
            throw failure;
        }
    }

    /** Runs the part of a job after its record. If the store fails, the caller learns how the job stands. */
    public static void finish(String state, Runnable work) {
        finish(state, BY_HOUSEKEEPING, work);
    }

    static void finish(String state, String wayOn, Runnable work) {
        explaining(state + "; " + wayOn, () -> {
            work.run();
            return true;
        });
    }

    public static <T> T finish(String state, Supplier<T> work) {
        return explaining(state + "; " + BY_HOUSEKEEPING, work);
    }

    private static <T> T explaining(String state, Supplier<T> work) {
        try {
            return work.get();
        } catch (StoreException e) {
            throw new StoreException(e.reason(), state + ": " + e.getMessage(), true, e);
        }
    }

    public static void inEachPartition(Board board, int atOnce, Function<ShardSet, CompletableFuture<?>> step) {
        walk(board, board.partitionKeys(), atOnce, step);
    }

    /** Visits the partitions, and last the board's own shards. */
    public static void inEachShardSet(Board board, int atOnce, Function<ShardSet, CompletableFuture<?>> step) {
        walk(board, Stream.concat(board.partitionKeys(), Stream.of("")), atOnce, step);
    }

    /** Visits them one at a time, on this thread. */
    public static void inEachShardSet(Board board, Consumer<Progress> progress, Consumer<ShardSet> step) {
        long total = board.partitionKeys().count() + 1;
        AtomicLong done = new AtomicLong();
        inEachShardSet(board, 1, shardSet -> {
            step.accept(shardSet);
            progress.accept(new Visited(done.incrementAndGet(), Math.max(total, done.get()), 0));
            return Futures.done();
        });
    }

    /** A damaged shard set fails the walk, but only after the others are done. */
    private static void walk(
            Board board, Stream<String> keys, int atOnce, Function<ShardSet, CompletableFuture<?>> step) {
        Queue<StoreException> damage = new ArrayBlockingQueue<>(1);
        Function<String, CompletableFuture<?>> visit = key -> Futures.done()
                .thenCompose(ignored -> step.apply(
                        key.isEmpty() ? ShardSet.root(board) : ShardSet.of(board, ShardSetAddress.nameOf(key))))
                .handle((ignored, failure) -> failure != null && skipIfDamaged(failure, damage));
        Paged.forEachPiece(keys, atOnce, piece -> Futures.awaitWrite(Futures.forAll(piece, visit)));
        if (!damage.isEmpty()) {
            throw damage.element();
        }
    }

    /** Offers a failure to the queue and returns false if it is damage, and otherwise throws it. Does not block. */
    public static boolean skipIfDamaged(Throwable failure, Queue<StoreException> damage) {
        if (Futures.unwrap(failure) instanceof StoreException store
                && store.reason() == StoreException.Reason.DAMAGED) {
            damage.offer(store);
            return false;
        }
        throw new CompletionException(failure);
    }

    private static Function<HeldLease, Boolean> withResult(Consumer<HeldLease> work) {
        return lease -> {
            work.accept(lease);
            return true;
        };
    }
}
