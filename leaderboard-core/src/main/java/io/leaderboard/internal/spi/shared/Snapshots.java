package io.leaderboard.internal.spi.shared;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Documents that processes share, each written by the holder of the {@link Leases lease} with the same name. */
public interface Snapshots {
    /**
     * A published document.
     *
     * @param token the lease token that it was published under
     * @param remaining the time until it expires, on the store's clock
     * @param body empty if the reader has it already
     */
    record Stored(String token, Duration remaining, byte[] body) {}

    /** Returns the document, without its body if it was published under {@code knownToken}. */
    CompletableFuture<Optional<Stored>> read(String name, String knownToken);

    /**
     * Replaces the document and frees the lease in one step, if the token holds the lease. The document expires {@code
     * afterLease} after the lease would have expired, so a reader can work out when the lease was taken.
     */
    CompletableFuture<Void> publish(String name, String token, byte[] body, Duration afterLease);

    /** Removes the document and its lease. */
    CompletableFuture<Void> drop(String name);

    /** An entry of an index, with the time on the store's clock at which it expires. */
    record Listed(String entry, long untilMillis) {}

    /**
     * Some of an index's entries, which may have expired.
     *
     * @param cursor where to go on, or empty after the last page
     */
    record IndexPage(List<Listed> entries, String cursor, long nowMillis) {}

    /** Keeps an entry in an index for at least a lifetime. Each call gives it a later expiry than it had. */
    CompletableFuture<Void> list(String index, String entry, Duration lifetime);

    /** Reads on from a cursor, which is empty at first. An entry that stays in the index meanwhile is on some page. */
    CompletableFuture<IndexPage> scan(String index, String cursor);

    /** Removes an entry, unless it has been listed again since it was read. */
    CompletableFuture<Void> unlist(String index, Listed listed);
}
