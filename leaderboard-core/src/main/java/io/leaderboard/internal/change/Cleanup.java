package io.leaderboard.internal.change;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.ShardLife;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.TableAdmin;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Brings every shard up to a committed revision, and removes what only the earlier one needed. Safe to repeat. Its methods block. */
record Cleanup(Board board, BoardState state, HeldLease lease) {
    private static final int PARTITIONS_AT_ONCE = 16;

    /** The busy shard sets switch first, before more changes pile up in them. */
    void run(List<ShardSet> busy) {
        Paged.forEachPiece(Stream.concat(busy.stream(), board.shardSets()), PARTITIONS_AT_ONCE, piece -> {
            lease.check();
            Futures.await(Futures.forAll(piece, shardSet -> shardSet.shards().align(state)), true);
        });
        board.shardSets().forEach(shardSet -> {
            removeOtherLayout(shardSet);
            shardSet.shards().list(state).forEach(this::fitTables);
        });
    }

    private void removeOtherLayout(ShardSet shardSet) {
        int layout = work().otherLayout();
        if (layout > state.revision().layout()) {
            Futures.await(
                    ShardLife.erase(
                            board.backend(),
                            shardSet.shards().list(state, layout).stream()
                                    .map(Shard::inAnyRevision)
                                    .toList(),
                            "called-off"),
                    true);
        } else if (layout != Revision.NO_LAYOUT) {
            // A partition may have been listed only after its turn above.
            Futures.await(shardSet.shards().align(state), true);
            for (Shard parent : shardSet.shards().list(state, layout)) {
                tablesOf(parent)
                        .forEach(table ->
                                Futures.await(board.backend().tables().dropTable(parent.inAnyRevision(), table), true));
                Futures.await(board.backend().moves().retire(parent.inAnyRevision()), true);
            }
        }
    }

    private void fitTables(Shard shard) {
        TableAdmin tables = board.backend().tables();
        View attempts = state.attempts();
        for (String name : tablesOf(shard)) {
            Table table = state.tableNamed(name, board.now());
            if (table.role() == Table.Role.ATTEMPTS) {
                if (attempts == null || !table.view().equals(attempts.name())) {
                    Futures.await(tables.dropTable(shard, name), true);
                }
            } else if (state.definition().exactTop() > 0) {
                while (Futures.await(tables.refill(shard, table), true)) {
                    lease.check();
                }
            } else if (work().reorders()) {
                Futures.await(tables.dropSample(shard, name), true);
            }
        }
    }

    private Set<String> tablesOf(Shard shard) {
        lease.check();
        return Futures.await(board.backend().tables().status(shard.inAnyRevision(), List.of()), false)
                .tables();
    }

    private Revision.Work work() {
        return requireNonNull(state.revision().work());
    }
}
