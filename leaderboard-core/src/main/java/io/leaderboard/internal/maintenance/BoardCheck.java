package io.leaderboard.internal.maintenance;

import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.internal.value.Limits;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for damage in a board and its partitions, or in one partition, while they are in use.
 *
 * @param faults hears of each fault, in words
 * @param progress hears how many members each step has looked at
 * @param repairing runs the repair of a place, which returns whether it has succeeded. Null if nothing is to be repaired
 */
public record BoardCheck(
        Consumer<String> faults,
        LongConsumer progress,
        @Nullable BiConsumer<String, BooleanSupplier> repairing) {
    /** Blocks. */
    public void run(ShardSet chosen) {
        Board board = chosen.board();
        if (chosen.isRoot()) {
            board.state()
                    .ledger()
                    .records()
                    .map(Map.Entry::getKey)
                    .filter(key -> StoredKind.ofRecord(key).isEmpty())
                    .forEach(key -> faults.accept(
                            "board " + Limits.quote(board.name()) + " has the unknown record " + Limits.quote(key)));
        }
        (chosen.isRoot() ? ShardSet.all(board) : Stream.of(chosen)).forEach(this::check);
    }

    private void check(ShardSet shardSet) {
        Board board = shardSet.board();
        reportingDamage(at(shardSet.toString()), () -> Futures.await(shardSet.checkWhole()));
        shardSet.shards().list().stream()
                .filter(shard -> shard.rules().logKept() != null)
                .forEach(shard -> checkLogs(shardSet, shard));
        Inventory inventory = Futures.await(shardSet.shards().peek());
        if (shardSet.isRoot() && inventory.shards().stream().noneMatch(ShardStatus::exists)) {
            faults.accept(shardSet + ": all its shards are lost");
        }
        // The current periods are tried even if no shard lists them, because the list itself may be lost.
        Set<String> names = new TreeSet<>(inventory.tables());
        board.views()
                .forEach(view -> names.add(view.current(board.now()).table().name()));
        for (Shard shard : inventory.asked()) {
            names.forEach(name ->
                    check(new StoredTable(shardSet, shard, board.state().tableNamed(name, board.now()))));
        }
    }

    private void checkLogs(ShardSet shardSet, Shard shard) {
        String place = "the submissions on shard " + shard.id().index() + " of " + shardSet;
        Consumer<String> onDamage = repairing == null
                ? at(place)
                : fault -> repairing.accept(place + ", by starting them anew", () -> {
                    Futures.awaitWrite(shardSet.shards().tables().dropDamagedLogs(shard));
                    return true;
                });
        reportingDamage(onDamage, () -> Futures.await(shardSet.store().logs(shard, List.of(new byte[1]))));
    }

    private void check(StoredTable stored) {
        String place = stored.table.name() + " on shard " + stored.shard.id().index() + " of " + stored.shardSet;
        if (repairing != null && stored.table.role() == Table.Role.RANKING && stored.isDamaged()) {
            repairing.accept(place, stored::repair);
        }
        stored.check(at(place), progress);
    }

    private Consumer<String> at(String place) {
        return fault -> faults.accept(place + ": " + fault);
    }

    private static void reportingDamage(Consumer<String> faults, Runnable work) {
        try {
            work.run();
        } catch (StoreException e) {
            if (e.reason() != StoreException.Reason.DAMAGED) {
                throw e;
            }
            faults.accept(String.valueOf(e.getMessage()).replaceFirst("; nothing was changed.*", ""));
        }
    }

    private record StoredTable(ShardSet shardSet, Shard shard, Table table) {
        boolean repair() {
            reportingDamage(fault -> {}, () -> shardSet.shards().tables().repairKeys(shard, table));
            return !isDamaged();
        }

        boolean isDamaged() {
            AtomicBoolean damaged = new AtomicBoolean();
            check(fault -> damaged.set(true), count -> {});
            return damaged.get();
        }

        /** The first read fails if the sizes of the table's keys differ. A list of members would then add nothing. */
        void check(Consumer<String> faults, LongConsumer progress) {
            reportingDamage(faults, () -> {
                if (table.role() == Table.Role.ATTEMPTS) {
                    Futures.await(shardSet.store().attemptsUsed(shard, table, new byte[1]));
                    return;
                }
                long size = Futures.await(shardSet.store().read(shard, table, List.of(Query.atIndex(0))))
                        .map(answer -> answer.value().get(0).size())
                        .orElse(0L);
                TableAdmin tables = shardSet.shards().tables();
                if (size > 0
                        && !Futures.await(tables.peek(shard, List.of()))
                                .tables()
                                .contains(table.name())) {
                    faults.accept("the shard's list of tables lacks it");
                }
                tables.checkKeys(shard, table, faults, progress);
            });
        }
    }
}
