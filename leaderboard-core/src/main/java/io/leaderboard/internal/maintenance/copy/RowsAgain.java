package io.leaderboard.internal.maintenance.copy;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.TableRow;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Withdraws some members' rows from an export and reads them again, whether they are ranked or set aside. It blocks. */
record RowsAgain(ShardSet shardSet, Inventory inventory, Consumer<Item> sink) {
    /**
     * @param wanted chooses among the open periods
     * @param left by shard, rows of further members that are set aside and have been read already
     */
    void run(Predicate<Period> wanted, Set<ByteBuffer> changed, Map<Shard, List<Exported.Entry>> left) {
        List<Shard> shards = inventory.existing();
        List<Period> open = inventory.periods().stream()
                .filter(period -> wanted.test(period) && !ShardSetExport.isFinal(shardSet.board(), inventory, period))
                .toList();
        for (Period period : open) {
            Map<ByteBuffer, TableRow> rows = new LinkedHashMap<>();
            shards.forEach(shard -> read(shard, period, left.getOrDefault(shard, List.of()), changed, rows));
            String table = period.tableName();
            // A second attempt at this export must not bring a member twice either.
            Set<ByteBuffer> withdrawn = new HashSet<>(changed);
            withdrawn.addAll(rows.keySet());
            if (!withdrawn.isEmpty()) {
                sink.accept(new Item.Again(
                        table, withdrawn.stream().map(ByteBuffer::array).toList()));
            }
            RowBuffer buffer = new RowBuffer(table, false, sink);
            rows.values().forEach(buffer::add);
            buffer.flush();
        }
    }

    /** A row that moves once between these reads is found by at least one of them. */
    private void read(
            Shard shard,
            Period period,
            List<Exported.Entry> left,
            Set<ByteBuffer> changed,
            Map<ByteBuffer, TableRow> rows) {
        List<byte[]> own = changed.stream()
                .map(ByteBuffer::array)
                .filter(member -> Shards.homeOf(member, inventory.asked()).equals(shard))
                .toList();
        List<Exported.Entry> aside = new ArrayList<>(left);
        aside.removeIf(entry -> changed.contains(ByteBuffer.wrap(entry.key())));
        aside.addAll(scan(shard, Part.SUSPENDED).lookUp(own));
        List<Exported.Entry> ranked = scan(shard, Part.of(period.table())).lookUp(own);
        aside.addAll(scan(shard, Part.SUSPENDED).lookUp(own));
        aside.removeIf(entry -> !entry.table().equals(period.tableName()));
        if (!aside.isEmpty()) {
            long edition = scan(shard, Part.of(period.table()))
                    .read(List.of(aside.get(0).key()), Scan.START)
                    .edition();
            aside.removeIf(entry -> entry.number() != edition);
        }
        aside.addAll(ranked);
        aside.forEach(entry -> rows.put(ByteBuffer.wrap(entry.key()), requireNonNull(entry.row())));
    }

    private TableScan scan(Shard shard, Part part) {
        return new TableScan(shardSet.board().backend().moves(), shard, part);
    }
}
