package io.leaderboard.internal.spi;

import io.leaderboard.internal.concurrent.Futures;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A store's reply to writes on one shard. */
public sealed interface WriteReply {
    /** Every write has ended, each with its own answer. */
    record Done(List<Ack> acks) implements WriteReply {}

    /**
     * The shard is not open. The writes keep their place in its order, so the caller must start to open it and pass that
     * work to {@code resumeAfter}, which gives the next reply. If the opening fails, the writes fail with it.
     *
     * @param exclusions if above 0, the shard is open but needs this version of the exclusions, which the caller must load
     */
    record NotOpen(long exclusions, Function<CompletableFuture<Void>, CompletableFuture<WriteReply>> resumeAfter)
            implements WriteReply {}

    static WriteReply failed(int writes, Throwable failure) {
        return new Done(Collections.nCopies(writes, Ack.failed(Futures.asFailure(failure))));
    }
}
