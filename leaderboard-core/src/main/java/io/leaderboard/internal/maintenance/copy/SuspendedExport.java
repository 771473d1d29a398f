package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.TableRow;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Exports the rows that suspended members have left their tables with. A member whose suspension has changed since the tables were
 * begun may have been seen in both places or in neither, so it is withdrawn and read again.
 */
record SuspendedExport(ShardSet shardSet, Inventory inventory, Consumer<Item> sink) {
    /** @param version that of the exclusions before the tables were read */
    void run(long version) {
        Board board = shardSet.board();
        Futures.await(board.exclusions().refresh());
        Map<Shard, List<Exported.Entry>> left = new HashMap<>();
        List<Shard> shards = inventory.existing();
        if (!board.exclusions().suspended().isEmpty()) {
            shards.forEach(shard -> scan(shard, Part.SUSPENDED)
                    .runLoosely(left.computeIfAbsent(shard, ignored -> new ArrayList<>())::addAll));
        }
        Set<ByteBuffer> changed = changedSince(version);
        List<Period> open = changed.isEmpty() && left.values().stream().allMatch(List::isEmpty)
                ? List.of()
                : inventory.periods().stream()
                        .filter(period -> !ShardSetExport.isFinal(board, inventory, period))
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

    /** Each stage is logged before it begins and after it ends, so the unfinished ones are asked for first. */
    private Set<ByteBuffer> changedSince(long version) {
        Set<ByteBuffer> changed = new HashSet<>();
        shardSet.board().exclusions().suspended().forEach((member, stage) -> {
            if (stage != Exclusions.Stage.SUSPENDED) {
                changed.add(member);
            }
        });
        new ExclusionLog(shardSet.board().registration())
                .suspendedSince(version)
                .forEach(member -> changed.add(ByteBuffer.wrap(member.getBytes(UTF_8))));
        return changed;
    }

    private TableScan scan(Shard shard, Part part) {
        return new TableScan(shardSet.board().backend().moves(), shard, part);
    }
}
