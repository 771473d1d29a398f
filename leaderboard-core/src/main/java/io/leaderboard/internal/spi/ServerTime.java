package io.leaderboard.internal.spi;

import io.leaderboard.internal.concurrent.Futures;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** The clock of a store's server. */
public interface ServerTime {
    ServerTime NO_SERVER = new ServerTime() {};

    /** Estimates the server's time from its last answer, without I/O. It is empty if the store has no server. */
    default OptionalLong millis() {
        return OptionalLong.empty();
    }

    /** Asks the server again. */
    default CompletableFuture<Void> refresh() {
        return Futures.done();
    }
}
