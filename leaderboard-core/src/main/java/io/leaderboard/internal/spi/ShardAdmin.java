package io.leaderboard.internal.spi;

import io.leaderboard.internal.concurrent.Futures;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Opens and drops shards. A shard is absent, sealed with a token (readable but not writable), or open. Opening and
 * dropping each take two steps, and the caller checks the registry between them. A slow or repeated command therefore
 * cannot bring back a deleted board or drop a new board of the same name. Every operation is idempotent.
 */
public interface ShardAdmin {
    /** What {@link #prepare} returns for a shard that is open. */
    String OPEN = "open";

    /** What {@link #prepare} returns for a shard that holds another owner's data. */
    String FOREIGN = "foreign";

    /** Creates the shard, sealed with this token, unless it exists. Returns its token, {@link #OPEN} or {@link #FOREIGN}. */
    CompletableFuture<String> prepare(Shard shard, String token);

    /**
     * Opens the shard if it is sealed with this token. Returns whether it is open, and if so records the time as a
     * write.
     */
    CompletableFuture<Boolean> activate(Shard shard, String token, long nowMillis);

    /** Seals the shard unless it was written at or after {@code idleSinceMillis}. Returns false if it was. */
    CompletableFuture<Boolean> seal(Shard shard, String token, long idleSinceMillis);

    /** Removes the shard with these tables, if it is sealed with this token or absent. */
    CompletableFuture<Void> drop(Shard shard, String token, Collection<String> tables);

    /** Returns the owner of a shard that has ever been open. */
    CompletableFuture<Optional<String>> owner(ShardId shard);

    CompletableFuture<List<byte[]>> bans(Shard shard);

    /** Returns those of up to 1,000 members that the shard has banned. */
    CompletableFuture<List<byte[]>> bansAmong(Shard shard, List<byte[]> members);

    /**
     * Runs a task at least once for each partition that has a shard, listed or not. The names are escaped. It may look at
     * all that the store has. A store that cannot lose its list of partitions does nothing.
     */
    default CompletableFuture<Void> forEachPartition(String board, Function<String, CompletableFuture<?>> task) {
        return Futures.done();
    }
}
