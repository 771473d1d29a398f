package io.leaderboard.internal.change;

import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.internal.value.MemberHash;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Readies one shard for switching an exact top on or off. Its methods block.
 *
 * @param report hears after each step how many members it has sampled
 */
record Reordering(ShardSet shardSet, BoardState state, Shard shard, LongConsumer report) {
    void sampleAll() {
        rankings(ShardStatus::tables).forEach(this::sample);
    }

    void orderAll() {
        List<Table> unordered;
        do {
            unordered = rankings(ShardStatus::partlyOrdered);
            for (Table table : unordered) {
                while (call(() -> tables().refill(shard, table))) {
                    report.accept(0);
                }
            }
        } while (!unordered.isEmpty());
    }

    /** Staged tables come first, because they may become live ones. */
    private List<Table> rankings(Function<ShardStatus, Set<String>> names) {
        return names.apply(call(() -> tables().status(shard, List.of()))).stream()
                .sorted(Comparator.comparing(name -> Table.liveName(name).equals(name)))
                .map(name -> state.tableNamed(name, shardSet.board().now()))
                .filter(table -> table.role() == Table.Role.RANKING)
                .toList();
    }

    private void sample(Table table) {
        Scan step = Scan.EMPTY;
        do {
            String cursor = step.cursor();
            step = call(() -> shardSet.store().scan(shard, table, cursor))
                    .map(Answer::value)
                    .orElse(Scan.EMPTY);
            List<byte[]> sampled = step.positions().stream()
                    .map(shardSet.board().codec()::memberBytes)
                    .filter(MemberHash::isSampled)
                    .toList();
            call(() -> tables().addToSample(shard, table, sampled));
            report.accept(step.positions().size());
        } while (!step.isLast());
    }

    private <T> T call(Supplier<CompletableFuture<T>> step) {
        return Futures.awaitWrite(shardSet.shards().within(state, step));
    }

    private TableAdmin tables() {
        return shardSet.shards().tables();
    }
}
