package io.leaderboard.internal.archive;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.PartitionLife;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.StoredText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The store's record of a table whose period is archived. The record is removed together with the table.
 *
 * @param untilMillis the time before which the table is not freed, set by restoring it
 */
public record ArchiveState(State state, long untilMillis) {
    public static final ArchiveState COPIED = new ArchiveState(State.COPIED, 0);
    public static final ArchiveState PARTIAL = new ArchiveState(State.PARTIAL, 0);

    public enum State {
        /** The table is the original, and an archive has had a verified copy. */
        COPIED,
        /** The table is being freed or restored, and must not be read. */
        PARTIAL,
        RESTORED
    }

    /** Returns false for the original table, and true once the table has been freed, even in part. */
    public boolean isFromArchive() {
        return state != State.COPIED;
    }

    /** The keys of these records are the names of the tables. */
    public static Ledger records(ShardSet shardSet) {
        return shardSet.records(StoredKind.ARCHIVE_STATES);
    }

    public static ArchiveState parse(String text) {
        return StoredText.words("record of an archived period", text, 2, ArchiveState::read, ArchiveState::text);
    }

    private static ArchiveState read(String[] parts) {
        return new ArchiveState(State.valueOf(parts[0]), Long.parseLong(parts[1]));
    }

    public static Optional<ArchiveState> find(ShardSet shardSet, String table) {
        return Futures.await(records(shardSet).get(table)).map(ArchiveState::parse);
    }

    /**
     * Returns whether a stored period began before an accepted loss, and the store knows of no copy. If an archive has one
     * all the same, the table is from a dump or a backup, and the copy holds.
     */
    public static CompletableFuture<Boolean> mayBeLeftOver(ShardSet shardSet, Period period) {
        return shardSet.board()
                .losses()
                .isExcused(period.order())
                .thenCompose(accepted -> accepted
                        ? records(shardSet).get(period.tableName()).thenApply(Optional::isEmpty)
                        : completedFuture(false));
    }

    /** Replaces a table's record, where null stands for none. The caller must hold the shard set's lease. */
    public static void change(ShardSet shardSet, String table, @Nullable ArchiveState from, @Nullable ArchiveState to) {
        if (!Futures.awaitWrite(records(shardSet).replace(table, textOrNull(from), textOrNull(to)))) {
            throw new LeaderboardException("another instance is archiving " + table + " of " + shardSet);
        }
    }

    /**
     * Returns the tables that are whole in the store, each with whether it is known to be a restored one. The records
     * are read before the tables are listed, because a table is marked as partial from before its first shard is
     * dropped until after its last.
     */
    static CompletableFuture<Map<String, Boolean>> wholeInStore(ShardSet shardSet, List<Period> periods) {

        String first = periods.get(0).tableName();
        Ledger ledger = records(shardSet);
        CompletableFuture<Map<String, String>> records = periods.size() == 1
                ? ledger.get(first).thenApply(found -> found.isEmpty() ? Map.of() : Map.of(first, found.get()))
                : ledger.all();
        CompletableFuture<Boolean> dropping =
                shardSet.isRoot() ? completedFuture(false) : new PartitionLife(shardSet.shards()).isBeingDropped();
        return CompletableFuture.allOf(
                        records, dropping, shardSet.board().known().confirmAlive())
                .thenCompose(ignored -> shardSet.shards().peek())
                .thenApply(inventory -> dropping.join() ? Map.of() : whole(inventory.tables(), records.join()));
    }

    private static Map<String, Boolean> whole(Set<String> tables, Map<String, String> records) {
        Map<String, Boolean> whole = new HashMap<>();
        for (String table : tables) {
            String text = records.get(table);
            ArchiveState found = text == null ? null : parse(text);
            if (!PARTIAL.equals(found)) {
                whole.put(table, found != null && found.state == State.RESTORED);
            }
        }
        return whole;
    }

    private static @Nullable String textOrNull(@Nullable ArchiveState archiveState) {
        return archiveState == null ? null : archiveState.text();
    }

    private String text() {
        return state + " " + untilMillis;
    }
}
