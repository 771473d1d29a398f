package io.leaderboard.internal.calls;

import io.leaderboard.StoreException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Limits how many async results wait for one executor, so that slow callbacks cannot fill the heap. */
public final class Backlog {
    private final int limit;
    private final AtomicInteger waiting = new AtomicInteger();

    Backlog(int limit) {
        this.limit = limit;
    }

    /** Returns the failure to give a new call if the backlog is full, or else null. */
    @Nullable
    StoreException refusal() {
        return waiting.get() < limit
                ? null
                : new StoreException(
                        StoreException.Reason.QUEUE_FULL,
                        "too many results are waiting for the board's executor (the limit is " + limit
                                + "); try again later");
    }

    /**
     * Counts a result and returns its weight for {@link #leave}. The weight is capped, so one list cannot fill the
     * backlog.
     */
    int enter(@Nullable Object result) {
        int weight = result instanceof List<?> list ? Math.max(1, Math.min(list.size(), limit / 4)) : 1;
        waiting.addAndGet(weight);
        return weight;
    }

    void leave(int weight) {
        waiting.addAndGet(-weight);
    }
}
