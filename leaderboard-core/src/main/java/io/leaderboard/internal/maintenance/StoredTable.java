package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStatus;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One table on one shard, as a check for damage visits it. The methods block. */
public record StoredTable(ShardSet shardSet, Shard shard, Table table) {
    /** Visits the listed tables. The current periods are tried even if no shard lists them, because the list itself may be lost. */
    public static void forEach(ShardSet shardSet, Consumer<String> faults, Consumer<StoredTable> visit) {
        Board board = shardSet.board();
        Inventory inventory = Futures.await(shardSet.shards().peek());
        if (shardSet.isRoot() && inventory.shards().stream().noneMatch(ShardStatus::exists)) {
            faults.accept("all its shards are lost");
        }
        Set<String> names = new TreeSet<>(inventory.tables());
        board.views()
                .forEach(view -> names.add(view.current(board.now()).table().name()));
        for (Shard shard : inventory.asked()) {
            names.forEach(name ->
                    visit.accept(new StoredTable(shardSet, shard, board.state().tableNamed(name, board.now()))));
        }
    }

    public boolean isRanking() {
        return table.role() == Table.Role.RANKING;
    }

    /** Reads the table, which fails if the sizes of its keys differ. Returns whether it is of a kind that has members to check. */
    public boolean probe(Consumer<String> faults) {
        if (table.role() == Table.Role.ATTEMPTS) {
            Futures.await(shardSet.store().attemptsUsed(shard, table, new byte[1]));
            return false;
        }
        long size = Futures.await(shardSet.store().read(shard, table, List.of(Query.atIndex(0))))
                .map(answer -> answer.value().get(0).size())
                .orElse(0L);
        if (size > 0
                && !Futures.await(shardSet.shards().tables().peek(shard, List.of()))
                        .tables()
                        .contains(table.name())) {
            faults.accept("the shard's list of tables lacks it");
        }
        return true;
    }
}
