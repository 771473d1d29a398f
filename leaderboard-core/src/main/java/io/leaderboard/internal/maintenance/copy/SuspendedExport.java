package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Shard;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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
        if (!changed.isEmpty() || !left.values().stream().allMatch(List::isEmpty)) {
            new RowsAgain(shardSet, inventory, sink).run(period -> true, changed, left);
        }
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
