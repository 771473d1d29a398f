package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Shard;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Backs up a shard set that consumers write. After a restore, the marks decide which records count, so they must fit the rows
 * exactly. The shard set is therefore read again if a mark has moved meanwhile, and the consumers are made to wait. It blocks.
 */
final class FedExport {
    private static final int MAX_ROUNDS = 4;
    private static final int MAX_WAITS = 50;
    private static final Duration WAIT = Duration.ofMillis(100);

    private final ShardSet shardSet;
    private final Consumer<Item> sink;
    private final Set<String> tables = new HashSet<>();

    FedExport(ShardSet shardSet, Consumer<Item> sink) {
        this.shardSet = shardSet;
        this.sink = sink;
    }

    void run(String name) {
        sink.accept(new Item.Section(name));
        for (int round = 0; round < MAX_ROUNDS; round++) {
            // Most partitions are small or idle, and are not worth a pause.
            if ((round == 0 && !shardSet.isRoot()) ? read(name, marks()) : readDuringPause(name)) {
                return;
            }
            tables.forEach(table -> sink.accept(new Item.Again(table, List.of())));
            tables.clear();
        }
        throw new LeaderboardException(
                "consumers kept writing to " + shardSet + " while it was read, so a restore would miss records."
                        + " A backup makes them wait only if its Redis user may write. Use such a user, or stop the consumers");
    }

    /** Returns whether the marks are still the same afterwards. */
    private boolean read(String name, Set<?> before) {
        new ShardSetExport(shardSet, Export.Purpose.BACKUP, this::pass).run(name);
        return before.equals(marks());
    }

    /** Goes on without the lease if another backup has it, or if this user may not write. */
    private boolean readDuringPause(String name) {
        AtomicBoolean hasLease = new AtomicBoolean();
        Optional<Boolean> fits = Optional.empty();
        try {
            fits = new JobRunner(ShardSet.root(shardSet.board()), Feeds.TRANSFER_LEASE).callIfFree(lease -> {
                hasLease.set(true);
                return read(name, marksAtRest());
            });
        } catch (StoreException e) {
            if (hasLease.get()) {
                throw e;
            }
        }
        return fits.orElseGet(() -> read(name, marks()));
    }

    private void pass(Item item) {
        if (item instanceof Item.Rows rows) {
            tables.add(rows.table());
        } else if (item instanceof Item.Numbers numbers && !numbers.table().isEmpty()) {
            tables.add(numbers.table());
        }
        if (!(item instanceof Item.Section)) {
            sink.accept(item);
        }
    }

    /** Gives the batches that are under way time to end. */
    private Set<?> marksAtRest() {
        Set<?> marks = marks();
        for (int waits = 0; waits < MAX_WAITS; waits++) {
            Futures.await(Futures.delay(WAIT));
            Set<?> earlier = marks;
            marks = marks();
            if (marks.equals(earlier)) {
                break;
            }
        }
        return marks;
    }

    /** Each write has a position of its own, so this changes with every write, but not when a shard is split. */
    private Set<?> marks() {
        Set<Map.Entry<ByteBuffer, Long>> marks = new HashSet<>();
        try {
            for (Shard shard : Futures.await(shardSet.shards().inventory()).existing()) {
                new TableScan(shardSet.board().backend().moves(), shard, Part.MARKS)
                        .runLoosely(entries -> entries.forEach(
                                entry -> marks.add(Map.entry(ByteBuffer.wrap(entry.key()), entry.number()))));
            }
            return marks;
        } catch (LayoutChanged split) {
            return marks();
        }
    }
}
