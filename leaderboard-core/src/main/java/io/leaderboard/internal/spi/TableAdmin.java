package io.leaderboard.internal.spi;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Changes whole tables of a shard. Each operation is idempotent, takes bounded steps, and ignores another owner's shard. */
public interface TableAdmin {
    /** Returns the shard's status, with the floors of these views. */
    CompletableFuture<ShardStatus> status(Shard shard, List<String> views);

    /** As {@link #status}, but never waits for replicas. It is meant for callers that only read. */
    default CompletableFuture<ShardStatus> peek(Shard shard, List<String> views) {
        return status(shard, views);
    }

    /** Closes the view's tables whose {@link Table#order()} is below the floor. A floor never falls. */
    CompletableFuture<Void> raiseFloor(Shard shard, String view, long floor);

    CompletableFuture<Void> dropTable(Shard shard, String table);

    /**
     * Replaces the live table with a staged one, unless the live table already has this edition or a later one.
     *
     * <p>A shard without staged members may belong to a later partition of the same name. So the first call only stores an empty staged
     * table there, and returns true. The caller then checks that its build is still recorded, and calls again with {@code confirmed}.
     */
    CompletableFuture<Boolean> promote(Shard shard, Table staged, Table live, long edition, boolean confirmed);

    /** Subtracts some of a window's expired steps from its members' scores. Returns whether more remain. */
    CompletableFuture<Boolean> roll(Shard shard, Table window);

    /**
     * Runs one step of moving a table's edge down, if the table is closed or has too few members in order. A closed table
     * loses its edge in the end. Returns whether more remains.
     */
    CompletableFuture<Boolean> refill(Shard shard, Table table);

    /** Adds members to the sample of a table from before the board had an exact top. */
    CompletableFuture<Void> addToSample(Shard shard, Table table, List<byte[]> members);

    /** Removes the sample of a table whose board no longer has an exact top. */
    CompletableFuture<Void> dropSample(Shard shard, String table);

    /** Forgets some expired event ids, or some of a feed that nobody follows. Returns whether more remain. */
    CompletableFuture<Boolean> prune(Shard shard);

    /** Forgets some of the log entries that arrived before a time. Returns whether more may remain. */
    CompletableFuture<Boolean> pruneLogs(Shard shard, long beforeMillis);

    /** Forgets all logs if their keys do not agree, so that the shard takes writes again. */
    default CompletableFuture<Void> dropDamagedLogs(Shard shard) {
        return Futures.done();
    }

    /** Compares a table's keys with each other, in a store that has several. Blocks, and tells how many members each step has seen. */
    default void checkKeys(Shard shard, Table table, Consumer<String> faults, LongConsumer progress) {}

    /** Rebuilds those of a table's keys that follow from the others. Blocks. */
    default void repairKeys(Shard shard, Table table) {}
}
