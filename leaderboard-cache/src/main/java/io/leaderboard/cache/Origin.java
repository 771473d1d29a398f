package io.leaderboard.cache;

import io.leaderboard.internal.board.Calls;
import io.leaderboard.internal.handle.BoardHandle;
import io.leaderboard.internal.read.Format;
import io.leaderboard.internal.read.Reads;
import io.leaderboard.spi.Backend;
import io.leaderboard.spi.Shard;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** One ranking in its store. This is all that the cache knows of core's handles. */
record Origin(BoardHandle handle, Format format, int boardTopic, int scopeTopic) {
    static Origin of(BoardHandle handle) {
        int topic = handle.name().hashCode();
        return new Origin(handle, Format.of(handle.board()), topic, topic);
    }

    String key() {
        Shard shard = handle.scope().shards().get(0);
        return shard.id().scope() + ":" + shard.owner();
    }

    Reads reads() {
        return handle.reads();
    }

    Calls calls() {
        return handle.calls();
    }

    Backend backend() {
        return handle.board().backend();
    }

    Clock clock() {
        return handle.board().options().clock();
    }

    CompletableFuture<Long> version() {
        return CompletableFuture.completedFuture(Snapshot.NO_VERSION);
    }

    /** Throws what the read would throw for a bad argument, without going to the store. */
    void checkArguments(Function<Reads, ? extends CompletableFuture<?>> read) {
        read.apply(Reads.fixed(format, List.of(), Instant.EPOCH)).join();
    }
}
