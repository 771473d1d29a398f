package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Reads and writes on one shard. */
public interface ShardStore {
    /** Makes a shard take the writes that it has turned away. They keep their place in its order meanwhile, and fail if this does. */
    interface Opener {
        /** Opens the shard. If {@code exclusions} is above 0, it is open already but needs that version of the exclusions. */
        CompletableFuture<Void> open(Shard shard, long exclusions);
    }

    /**
     * Applies writes in order, each once and atomically for all its targets. The future never fails: a write's failure is in its
     * {@link Ack}.
     */
    CompletableFuture<List<Ack>> apply(Shard shard, List<Write> writes, Opener opener);

    /** Answers the queries from one state of the table. Empty if the shard does not exist for this owner. */
    CompletableFuture<Optional<Answer<List<Slice>>>> read(Shard shard, Table table, List<Query> queries);

    /** Returns the positions of those of up to 1,000 members that are ranked, in their order. Empty if the shard does not exist for this owner. */
    CompletableFuture<Optional<Answer<List<Position>>>> lookUp(Shard shard, Table table, List<byte[]> members);

    /** Runs one step of a scan. Empty if the shard does not exist for this owner. */
    CompletableFuture<Optional<Answer<Scan>>> scan(Shard shard, Table table, String cursor);

    /** Returns how many attempts the member has used in a table of attempts. Empty if the shard does not exist for this owner. */
    CompletableFuture<Optional<Integer>> attemptsUsed(Shard shard, Table table, byte[] member);

    /**
     * Returns the logs of the first of up to 128 members, in their order. It stops after the log with which they pass the limits of one.
     * Empty if the shard does not exist for this owner.
     */
    CompletableFuture<Optional<List<MemberLog>>> logs(Shard shard, List<byte[]> members);

    /** Returns whether the member is banned. Empty if the shard does not exist for this owner. */
    CompletableFuture<Optional<Boolean>> isBanned(Shard shard, byte[] member);

    /** Returns a number that changes with every change to a table. Empty if the shard does not exist for this owner. */
    CompletableFuture<Optional<Long>> version(Shard shard);

    /** Returns the shard's {@link Write.Step mark} for each source: 0 if it has none or does not exist for this owner. */
    CompletableFuture<List<Long>> marks(Shard shard, List<String> sources);

    /** Returns, by position, why the shard rejected the writes from a source that may not have been reported. */
    CompletableFuture<Map<Long, Ack.Status>> rejections(Shard shard, String source);

    default ShardMemory memory() {
        return ShardMemory.NONE;
    }

    /** Returns how many writes a caller may pass at once, over all shards, and expect them to be accepted. */
    int writeWindow();
}
