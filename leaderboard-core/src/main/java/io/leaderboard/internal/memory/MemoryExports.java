package io.leaderboard.internal.memory;

import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.ShardMoves;
import io.leaderboard.internal.spi.TableRow;
import java.util.List;
import java.util.stream.Stream;

/** Turns what a shard holds into the form that every store shares. */
record MemoryExports(ScoreCodec codec, Part part, long nowMillis) {
    Exported of(ShardMoves.Rows read) {
        List<Exported.Entry> entries =
                read.rows().stream().flatMap(this::entries).toList();
        return new Exported(entries, Scan.START, read.edition(), read.rows().size(), true);
    }

    private Stream<Exported.Entry> entries(ShardMoves.Row stored) {
        if (stored.value() instanceof MemoryRow row) {
            return Stream.of(new Exported.Entry(rowOf(row)));
        }
        if (stored.value() instanceof MemorySuspended.Rows left) {
            return left.byTable().entrySet().stream().map(table -> {
                MemorySuspended.Kept kept = table.getValue();
                return new Exported.Entry(stored.key(), kept.edition(), table.getKey(), rowOf(kept.row()));
            });
        }
        long number = stored.value() instanceof Number own
                ? own.longValue() - (part.equals(Part.EVENTS) ? nowMillis : 0)
                : stored.value() == null ? 0 : 1;
        return number > 0 ? Stream.of(new Exported.Entry(stored.key(), number)) : Stream.empty();
    }

    private TableRow rowOf(MemoryRow row) {
        return TableRow.of(codec, row.position(), row.steps());
    }
}
