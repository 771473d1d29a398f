package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardMoves;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads a part of one shard so that no key comes twice, which a restore would count twice. Redis repeats a key only if the hash
 * shrinks, and then only one of those just before the cursor. The more it shrinks, the further back that reaches.
 */
record TableScan(ShardMoves moves, Shard shard, Part part) {
    private static final int REMEMBERED_KEYS = 8_192;
    private static final int MOST_SHRINKING = 256;

    /** Returns the table's edition, or nothing if the scan was disturbed and must be withdrawn. Blocks. */
    OptionalLong run(Consumer<List<Exported.Entry>> sink) {
        Exported step = read(List.of(), Scan.START);
        long edition = step.edition();
        long largest = 0;
        Set<ByteBuffer> recent = new LinkedHashSet<>();
        while (true) {
            sink.accept(step.entries().stream()
                    .filter(entry -> isNew(recent, entry.key()))
                    .toList());
            if (step.cursor().equals(Scan.START)) {
                return OptionalLong.of(edition);
            }
            largest = Math.max(largest, step.size());
            step = read(List.of(), step.cursor());
            if (step.fromStart() || step.edition() != edition || step.size() < largest / MOST_SHRINKING) {
                return OptionalLong.empty();
            }
        }
    }

    /** Reads every entry at least once, which is enough for a part that is loaded in the same way twice. Blocks. */
    void runLoosely(Consumer<List<Exported.Entry>> sink) {
        String cursor = Scan.START;
        do {
            Exported step = read(List.of(), cursor);
            sink.accept(step.entries());
            cursor = step.cursor();
        } while (!cursor.equals(Scan.START));
    }

    /** Reads the entries of some keys. Blocks. */
    List<Exported.Entry> lookUp(List<byte[]> keys) {
        // A member of a window can have thousands of steps.
        return Paged.pieces(keys, part.isWindow() ? 8 : 500).stream()
                .flatMap(piece -> read(piece, Scan.START).entries().stream())
                .toList();
    }

    /** Reads one step of some keys, or of all if none is given. Blocks. */
    Exported read(List<byte[]> keys, String cursor) {
        return Futures.await(moves.export(shard, part, keys, cursor));
    }

    private static boolean isNew(Set<ByteBuffer> recent, byte[] key) {
        if (recent.size() > REMEMBERED_KEYS) {
            recent.remove(recent.iterator().next());
        }
        return recent.add(ByteBuffer.wrap(key));
    }
}
