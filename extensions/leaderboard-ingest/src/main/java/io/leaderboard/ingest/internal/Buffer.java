package io.leaderboard.ingest.internal;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.ingest.WriteBehind;
import io.leaderboard.internal.engine.write.MergedWrite;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The write-behind: callers fill one set of folds while a thread writes the one before. */
public final class Buffer implements WriteBehind {
    private static final Logger LOG = LoggerFactory.getLogger(Buffer.class);
    private static final long RETRY_PAUSE_NANOS = Duration.ofMillis(100).toNanos();

    private final Leaderboard board;
    private final BoardHandle handle;
    private final FoldWriter writer;
    private final long delayNanos;
    private final int capacity;
    private final WhenFull whenFull;
    private final Thread thread = new Thread(this::keepWriting, "leaderboard-write-behind");
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition due = lock.newCondition();
    private final Condition progressed = lock.newCondition();
    private Folds waiting;
    private long dueNanos;
    private int inFlight;
    private long taken;
    private long written;
    private volatile boolean closed;

    private Buffer(Leaderboard board, Duration delay, int capacity, WhenFull whenFull) {
        this.board = board;
        this.capacity = capacity;
        this.whenFull = whenFull;
        delayNanos = delay.toNanos();
        handle = BoardHandle.behind(board);
        writer = new FoldWriter(board, handle.board().definition().aggregation() == Aggregation.LATEST);
        waiting = new Folds(handle.board());
    }

    public static WriteBehind start(Leaderboard board, Duration delay, int capacity, WhenFull whenFull) {
        Buffer buffer = new Buffer(board, delay, capacity, whenFull);
        buffer.thread.setDaemon(true);
        buffer.thread.start();
        return buffer;
    }

    @Override
    public CompletionStage<SubmitResult> submit(Submission submission) {
        return gather(Fold.NO_PARTITION, submission);
    }

    @Override
    public CompletionStage<SubmitResult> submit(String partition, Submission submission) {
        if (board.partitionName().isPresent()) {
            throw new IllegalStateException(board + " cannot have partitions of its own");
        }
        return gather(Limits.checkText("a partition's name", partition), submission);
    }

    @Override
    public void flush() {
        lock.lock();
        try {
            long last = taken + (waiting.size() > 0 ? 1 : 0);
            hurry();
            while (written < last) {
                awaitProgress(true);
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    public int pending() {
        lock.lock();
        try {
            return waiting.size() + inFlight;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            progressed.signalAll();
            flush();
        } finally {
            lock.unlock();
        }
    }

    private CompletionStage<SubmitResult> gather(String partition, Submission submission) {
        return handle.gather(submission, write -> merge(partition, write));
    }

    private CompletionStage<SubmitResult> merge(String partition, MergedWrite write) {
        lock.lock();
        try {
            while (!closed) {
                CompletionStage<SubmitResult> stage =
                        waiting.keepsNewestOnly() ? null : waiting.absorb(partition, write);
                if (stage == null) {
                    stage = place(new Fold(partition, write));
                }
                if (stage != null) {
                    return stage;
                }
                if (whenFull == WhenFull.REFUSE) {
                    throw new StoreException(
                            StoreException.Reason.QUEUE_FULL,
                            "the write-behind of " + board + " is full (capacity is " + capacity
                                    + "); try again later");
                }
                awaitProgress(false);
            }
            throw new StoreException(StoreException.Reason.CLOSED, "the write-behind of " + board + " is closed");
        } finally {
            lock.unlock();
        }
    }

    /** Adds the fold or makes it part of another, and returns its stage; null if there is no room. */
    private @Nullable CompletionStage<SubmitResult> place(Fold fold) {
        if (whenFull == WhenFull.KEEP_NEWEST && (waiting.size() == capacity || waiting.keepsNewestOnly())) {
            CompletionStage<SubmitResult> merged = waiting.keepNewest(fold);
            if (merged != null) {
                return merged;
            }
        }
        if (waiting.size() == capacity) {
            return null;
        }
        if (waiting.size() == 0) {
            dueNanos = System.nanoTime() + delayNanos;
            due.signal();
        }
        waiting.add(fold);
        if (waiting.size() == capacity) {
            hurry();
        }
        return fold.stage();
    }

    private void hurry() {
        dueNanos = System.nanoTime();
        due.signal();
    }

    /** Callers check their condition in a loop. */
    @SuppressWarnings("WaitNotInLoop")
    private void awaitProgress(boolean taken) {
        if (Thread.currentThread().equals(thread)) {
            throw new IllegalStateException("a write-behind's own thread cannot wait for it; use an async stage");
        }
        try {
            progressed.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreException(
                    StoreException.Reason.INTERRUPTED, "interrupted while waiting for the write-behind", taken, e);
        }
    }

    private void keepWriting() {
        for (List<Fold> folds = takeWhenDue(); !folds.isEmpty(); folds = takeWhenDue()) {
            try {
                for (List<Fold> left = writer.write(folds, !closed);
                        !left.isEmpty();
                        left = writer.write(left, !closed)) {
                    LockSupport.parkNanos(RETRY_PAUSE_NANOS);
                }
            } catch (Throwable e) {
                LOG.error("Gathered writes to {} failed", board, e);
                folds.forEach(fold -> fold.end(null, e));
            }
        }
    }

    /** Returns nothing once the buffer is closed and empty. */
    private List<Fold> takeWhenDue() {
        lock.lock();
        try {
            written = taken;
            inFlight = 0;
            progressed.signalAll();
            while (!closed && (waiting.size() == 0 || dueNanos - System.nanoTime() > 0)) {
                try {
                    long unused = due.awaitNanos(waiting.size() == 0 ? Long.MAX_VALUE : dueNanos - System.nanoTime());
                } catch (InterruptedException e) {
                    // Only a dependent stage can have done this, and the writes that wait must still go out.
                    LOG.debug("Ignoring an interrupt", e);
                }
            }
            List<Fold> folds = waiting.inOrder();
            waiting = new Folds(handle.board());
            inFlight = folds.size();
            taken += folds.isEmpty() ? 0 : 1;
            progressed.signalAll();
            return folds;
        } finally {
            lock.unlock();
        }
    }
}
