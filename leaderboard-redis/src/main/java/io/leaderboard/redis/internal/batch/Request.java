package io.leaderboard.redis.internal.batch;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.spi.Shard;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * What one caller wants of one shard, and its result. Of its items, those before {@code answered} have their answers, those from
 * there up to {@code taken} are in the current batch, and the rest wait. The queue's lock guards these numbers.
 */
abstract class Request<T> extends CompletableFuture<T> {
    final Shard shard;
    final int items;

    /** The deadline on the queue's clock, which stops during waits that are not the server's fault. */
    long deadline;

    int taken;
    int answered;
    private boolean ended;

    Request(Shard shard, int items) {
        this.shard = shard;
        this.items = items;
    }

    /** Gives this failure to the items of the current batch. */
    abstract void failTaken(LeaderboardException failure);

    /** Completes the future, once every item has its answer. It is called outside the queue's lock. */
    abstract void deliver();

    final boolean hasWaiting() {
        return taken < items;
    }

    final boolean isAnswered() {
        return answered == items;
    }

    /** Returns true once, when every item has its answer. */
    final boolean hasJustEnded() {
        boolean now = isAnswered() && !ended;
        ended |= now;
        return now;
    }

    /** Fails every item that has no answer. The function is told whether the item may have been sent. */
    final void giveUp(Function<Boolean, StoreException> failure) {
        if (answered < taken) {
            failTaken(failure.apply(true));
        }
        if (hasWaiting()) {
            taken = items;
            failTaken(failure.apply(false));
        }
    }
}
