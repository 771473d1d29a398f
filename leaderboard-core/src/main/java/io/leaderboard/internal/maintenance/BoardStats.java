package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.StoredSource;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The size of each of a board's shards at one moment, and how far housekeeping is behind. */
public record BoardStats(long[] members, long[] bytes, long overdueMillis, long unarchivedMillis) {

    public static CompletableFuture<BoardStats> of(Board board) {
        Shards own = board.root().shards();
        Function<Inventory, CompletableFuture<BoardStats>> measure = inventory -> {
            List<Period> periods = inventory.periods();
            Function<Period, CompletableFuture<List<Slice>>> sizeOf = period ->
                    new StoredSource(board.root(), inventory.asked(), period.table()).readAll(Query.atIndex(0));
            return Futures.inPieces(periods, 1, one -> Futures.map(one, sizeOf))
                    .thenCombine(archived(board), (sizes, archived) -> of(board, inventory, periods, sizes, archived));
        };
        return board.known()
                .confirmAlive()
                .thenCompose(ignored -> own.following(shards -> own.inventory().thenCompose(measure)));
    }

    /** Returns the stored tables that an archive has a copy of. */
    private static CompletableFuture<Set<String>> archived(Board board) {
        return board.maintenance().tiers().isEmpty()
                ? CompletableFuture.completedFuture(Set.of())
                : ArchiveState.records(board.root()).all().thenApply(Map::keySet);
    }

    private static BoardStats of(
            Board board, Inventory inventory, List<Period> periods, List<List<Slice>> sizes, Set<String> archived) {
        Instant now = board.now();
        MaintenanceSettings maintenance = board.maintenance();
        long[] members = new long[inventory.asked().size()];
        long[] bytes = new long[members.length];
        long overdue = 0;
        long unarchived = 0;
        for (int i = 0; i < periods.size(); i++) {
            Period period = periods.get(i);
            for (int shard = 0; shard < members.length; shard++) {
                Slice slice = sizes.get(i).get(shard);
                long size = slice.size();
                // A member that is not in order is stored once instead of twice.
                bytes[shard] += (size + slice.ordered()) * board.codec().bytesPerMember() / 2;
                if (period.span().contains(now)) {
                    members[shard] = Math.max(members[shard], size);
                }
            }
            overdue = Math.max(overdue, overdueMillis(period, maintenance.retention(), now));
            if (!inventory.isClosed(period)) {
                overdue = Math.max(overdue, overdueMillis(period, maintenance.grace(), now));
            }
            if (!maintenance.tiers().isEmpty() && !archived.contains(period.tableName())) {
                unarchived = Math.max(unarchived, overdueMillis(period, maintenance.grace(), now));
            }
        }
        return new BoardStats(members, bytes, overdue, unarchived);
    }

    private static long overdueMillis(Period period, @Nullable Duration wait, Instant now) {
        return wait != null && period.isOverFor(wait, now)
                ? Duration.between(period.span().end().plus(wait), now).toMillis()
                : 0;
    }
}
