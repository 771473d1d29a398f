package io.leaderboard.internal.catalog;

import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a shard set's shards held when they were asked. */
public record Inventory(Registration board, List<Shard> asked, List<ShardStatus> shards) {
    public Set<String> tables() {
        return shards.stream().flatMap(shard -> shard.tables().stream()).collect(Collectors.toSet());
    }

    /** Returns the stored periods of all views, each view's oldest first. */
    public List<Period> periods() {
        return tables().stream()
                .flatMap(table -> board.periodOf(table).stream())
                .sorted(Comparator.comparingLong(period -> period.table().order()))
                .toList();
    }

    /** Returns the periods that have counts of attempts, oldest first. */
    public List<Period> attempts() {
        View view = board.state().attempts();
        return view == null
                ? List.of()
                : tables().stream()
                        .flatMap(table -> view.periodOf(table, board.now()).stream())
                        .sorted(Comparator.comparingLong(
                                period -> period.table().order()))
                        .toList();
    }

    /** Returns the indexes of the shards that do not exist. */
    List<Integer> absent() {
        return IntStream.range(0, shards.size())
                .filter(index -> !shards.get(index).exists())
                .boxed()
                .toList();
    }

    public List<String> stagedTables() {
        return tables().stream()
                .filter(table -> !Table.liveName(table).equals(table))
                .toList();
    }

    /** Returns the floor that every shard has reached. */
    public long floor(String view) {
        return shards.stream()
                .mapToLong(shard -> shard.floors().getOrDefault(view, Table.NO_FLOOR))
                .min()
                .orElseThrow();
    }

    public boolean isClosed(Period period) {
        return period.table().order() < floor(period.view().name());
    }

    /** Returns whether all of a period's members are in order. */
    public boolean isOrdered(Period period) {
        return shards.stream()
                .noneMatch(
                        shard -> shard.partlyOrdered().contains(period.table().name()));
    }

    public long writtenMillis() {
        return shards.stream().mapToLong(ShardStatus::writtenMillis).max().orElseThrow();
    }
}
