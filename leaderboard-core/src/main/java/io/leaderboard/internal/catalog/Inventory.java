package io.leaderboard.internal.catalog;

import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a shard set's shards held when they were asked. */
public record Inventory(Registration board, List<Shard> asked, List<ShardStatus> shards) {
    public Set<String> tables() {
        return shards.stream().flatMap(shard -> shard.tables().stream()).collect(Collectors.toSet());
    }

    /** Returns the stored periods of all views, each view's oldest first. */
    public List<Period> periods() {
        return oldestFirst(board::periodOf);
    }

    /** Returns the periods that have counts of attempts, oldest first. */
    public List<Period> attempts() {
        View view = board.state().attempts();
        return view == null ? List.of() : oldestFirst(table -> view.periodOf(table, board.now()));
    }

    private List<Period> oldestFirst(Function<String, Optional<Period>> periodOf) {
        return tables().stream()
                .flatMap(table -> periodOf.apply(table).stream())
                .sorted(Comparator.comparingLong(Period::order))
                .toList();
    }

    public ShardStatus statusOf(Shard shard) {
        return shards.get(shard.id().index());
    }

    public List<Shard> existing() {
        return asked.stream().filter(shard -> statusOf(shard).exists()).toList();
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
        return period.order() < floor(period.view().name());
    }

    /** Returns whether all of a period's members are in order. */
    public boolean isOrdered(Period period) {
        return shards.stream().noneMatch(shard -> shard.partlyOrdered().contains(period.tableName()));
    }

    public long writtenMillis() {
        return shards.stream().mapToLong(ShardStatus::writtenMillis).max().orElseThrow();
    }
}
