package io.leaderboard.redis.internal.batch;

import io.leaderboard.StoreException;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.spi.WriteReply;
import io.leaderboard.redis.internal.script.Admission;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One caller's writes to one shard. The writes before {@code answered} have their results, those from there up to
 * {@code taken} are in the current batch, and the rest wait. The queue's lock guards all but {@link #deliver}.
 */
final class Request {
    private static final int[] ONLY = {0};

    final Shard shard;
    /** The deadline on the queue's clock, which stops during waits that are not the server's fault. */
    final long deadline;

    private final List<Write> writes;
    private final int[] order;
    private final Ack[] acks;
    private final Admission admission;
    private CompletableFuture<WriteReply> reply = new CompletableFuture<>();
    private boolean delivered;
    private int taken;
    private int answered;

    Request(Shard shard, List<Write> writes, long deadline, Admission admission) {
        this.shard = shard;
        this.writes = writes;
        this.deadline = deadline;
        this.admission = admission;
        order = writes.size() == 1 ? ONLY : Grouping.order(writes);
        acks = new Ack[writes.size()];
    }

    /** Returns the caller's next reply. */
    synchronized CompletableFuture<WriteReply> reply() {
        return reply;
    }

    /**
     * Tells the caller that the shard is not open. Returns the opening that the caller starts, or null if the caller
     * already has its result.
     */
    @Nullable
    CompletableFuture<Void> askToOpen(long exclusions) {
        CompletableFuture<WriteReply> asked;
        CompletableFuture<WriteReply> next = new CompletableFuture<>();
        synchronized (this) {
            if (delivered) {
                return null;
            }
            asked = reply;
            reply = next;
        }
        CompletableFuture<CompletableFuture<Void>> opening = new CompletableFuture<>();
        WriteReply notOpen = new WriteReply.NotOpen(exclusions, started -> {
            opening.complete(started);
            return next;
        });
        asked.complete(notOpen);
        return opening.thenCompose(Function.identity());
    }

    boolean hasWaiting() {
        return taken < acks.length;
    }

    boolean isSingle() {
        return acks.length == 1;
    }

    Write peek() {
        return writes.get(order[taken]);
    }

    Write take() {
        return writes.get(order[taken++]);
    }

    /** Puts the current batch's writes back, because that batch was never sent. */
    void untake() {
        taken = answered;
    }

    boolean isAnswered() {
        return answered == acks.length;
    }

    /** Records the result of the next write, unless the request has given up. Returns true if it was the last write. */
    boolean answer(Ack ack) {
        if (isAnswered()) {
            return false;
        }
        acks[order[answered++]] = ack;
        return isAnswered();
    }

    /** Fails every write that has no result. The function is told whether the write may have applied. */
    void giveUp(Function<Boolean, StoreException> failure) {
        if (answered < taken) {
            fill(answered, taken, Ack.failed(failure.apply(true)));
        }
        if (hasWaiting()) {
            fill(taken, acks.length, Ack.failed(failure.apply(false)));
        }
        taken = acks.length;
        answered = acks.length;
    }

    private void fill(int from, int to, Ack ack) {
        for (int i = from; i < to; i++) {
            acks[order[i]] = ack;
        }
    }

    /** Completes the caller's future. It must be called once, outside the queue's lock. */
    void deliver() {
        admission.leave(acks.length);
        WriteReply done = new WriteReply.Done(Arrays.asList(acks));
        CompletableFuture<WriteReply> last;
        synchronized (this) {
            delivered = true;
            last = reply;
        }
        last.complete(done);
    }
}
