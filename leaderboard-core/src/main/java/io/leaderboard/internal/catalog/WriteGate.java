package io.leaderboard.internal.catalog;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a handle's writes in order across a change of settings. After a change, writes go to other queues and could pass earlier
 * ones. So they wait here until all earlier ones have ended, or have come back to be routed anew.
 */
public final class WriteGate {
    private record Waiting(long turn, Consumer<BoardState> start) {}

    private final Supplier<BoardState> states;
    private final AtomicLong turns = new AtomicLong();
    private final AtomicInteger writing = new AtomicInteger();
    private final PriorityQueue<Waiting> waiting = new PriorityQueue<>(Comparator.comparingLong(Waiting::turn));
    private final MemberOrder members = new MemberOrder();
    private volatile boolean closed;
    private boolean awaitsWrites;
    private boolean releasing;

    WriteGate(Supplier<BoardState> states) {
        this.states = states;
    }

    public MemberOrder members() {
        return members;
    }

    public long nextTurn() {
        return turns.incrementAndGet();
    }

    /**
     * Starts a write now or later, in the state that it must use. The write must call {@link #leave} when it has ended. To be routed
     * anew, it enters again with the same turn before it leaves.
     */
    public void enter(long turn, Consumer<BoardState> start) {
        if (!closed) {
            writing.incrementAndGet();
            // The gate closes before the state changes, so a write that sees the new state also sees the gate closed.
            BoardState state = states.get();
            if (!closed) {
                start.accept(state);
                return;
            }
            writing.decrementAndGet();
        }
        synchronized (this) {
            closed = true;
            waiting.add(new Waiting(turn, start));
        }
        release();
    }

    public void leave() {
        if (writing.decrementAndGet() == 0 && closed) {
            release();
        }
    }

    /** Closes the gate, and then changes the state. The next write, or the end of the last one, opens it again. */
    synchronized void closeFor(Runnable change) {
        closed = true;
        awaitsWrites = true;
        change.run();
    }

    private void release() {
        for (Runnable next = takeNext(false); next != null; next = takeNext(true)) {
            next.run();
        }
    }

    private synchronized @Nullable Runnable takeNext(boolean isReleaser) {
        if (releasing && !isReleaser) {
            return null;
        }
        awaitsWrites = awaitsWrites && writing.get() > 0;
        Waiting next = awaitsWrites ? null : waiting.poll();
        releasing = next != null;
        closed = awaitsWrites || releasing;
        if (next == null) {
            return null;
        }
        writing.incrementAndGet();
        BoardState state = states.get();
        return () -> next.start.accept(state);
    }
}
