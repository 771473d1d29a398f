package io.leaderboard.internal.change;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.ShardLife;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.TableAdmin;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Brings every shard up to a committed revision, and removes what only the earlier one needed. Safe to repeat. Its methods block. */
record Cleanup(Board board, BoardState state, HeldLease lease) {
    private static final int PARTITIONS_AT_ONCE = 16;

    /** The busy shard sets switch first, before more changes pile up in them. */
    void run(List<ShardSet> busy) {
        Paged.forEachPiece(Stream.concat(busy.stream(), ShardSet.all(board)), PARTITIONS_AT_ONCE, piece -> {
            lease.check();
            Futures.awaitWrite(Futures.forAll(piece, this::align));
        });
        ShardSet.all(board).forEach(shardSet -> {
            removeOtherLayout(shardSet);
            shardSet.shards().list(state).forEach(shard -> fitTables(shardSet.shards(), shard));
        });
    }

    private CompletableFuture<?> align(ShardSet shardSet) {
        return shardSet.shards().within(state, () -> shardSet.shards().align(state));
    }

    private void removeOtherLayout(ShardSet shardSet) {
        int layout = work().otherLayout();
        if (layout > state.revision().layout()) {
            List<Shard> children = shardSet.shards().list(state, layout).stream()
                    .map(Shard::inAnyRevision)
                    .toList();
            Futures.awaitWrite(ShardLife.erase(board.backend(), children, "called-off"));
        } else if (layout != Revision.NO_LAYOUT) {
            // A partition may have been listed only after its turn above.
            Futures.awaitWrite(align(shardSet));
            for (Shard parent : shardSet.shards().list(state, layout)) {
                for (String table : tablesOf(parent)) {
                    Futures.awaitWrite(board.backend().tables().dropTable(parent.inAnyRevision(), table));
                }
                Futures.awaitWrite(board.backend().moves().retire(parent.inAnyRevision()));
            }
        }
    }

    private void fitTables(Shards shards, Shard shard) {
        TableAdmin tables = board.backend().tables();
        View attempts = state.attempts();
        for (String name : tablesOf(shard)) {
            Table table = state.tableNamed(name, board.now());
            if (table.role() == Table.Role.ATTEMPTS) {
                if (attempts == null || !table.view().equals(attempts.name())) {
                    Futures.awaitWrite(shards.within(state, () -> tables.dropTable(shard, name)));
                }
            } else if (state.definition().exactTop() > 0) {
                while (Futures.awaitWrite(shards.within(state, () -> tables.refill(shard, table)))) {
                    lease.check();
                }
            } else if (work().reorders()) {
                Futures.awaitWrite(shards.within(state, () -> tables.dropSample(shard, name)));
            }
        }
    }

    private Set<String> tablesOf(Shard shard) {
        lease.check();
        return Futures.await(board.backend().tables().status(shard.inAnyRevision(), List.of()))
                .tables();
    }

    private Revision.Work work() {
        return requireNonNull(state.revision().work());
    }
}
