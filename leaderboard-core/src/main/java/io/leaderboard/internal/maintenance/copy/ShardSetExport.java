package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Build;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.LostShards;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.maintenance.ShardSetRecords;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.roster.FencedWrites;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.TableRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Exports one shard set. A table that is closed, replaced, split or dropped while it is read is withdrawn and read again. */
final class ShardSetExport {
    static final int NUMBERS_AT_ONCE = 500;

    private static final int MAX_ROUNDS = 8;

    private final ShardSet shardSet;
    private final Board board;
    private final Export.Purpose purpose;
    private final Consumer<Item> sink;
    private final Instant began;
    // The tables that have been read whole, each with whether it was closed then.
    private final Map<String, Boolean> read = new HashMap<>();
    private final Map<String, List<Long>> editions = new HashMap<>();
    private final Set<String> begun = new HashSet<>();
    private ShardSetRecords records;
    private Inventory inventory;

    ShardSetExport(ShardSet shardSet, Export.Purpose purpose, Consumer<Item> sink) {
        this.shardSet = shardSet;
        this.purpose = purpose;
        this.sink = sink;
        board = shardSet.board();
        began = board.clockCheck().reached();
        records = ShardSetRecords.of(shardSet);
        inventory = Futures.await(shardSet.shards().inventory());
    }

    void run(String name) {
        sink.accept(new Item.Section(name));
        long exclusions = Futures.await(new ExclusionLog(board.registration()).version());
        for (StoredKind kind : StoredKind.values()) {
            if (purpose.takes(kind)) {
                inRounds(() -> export(kind, exclusions));
            }
        }
        if (inventory.shards().stream().anyMatch(shard -> !shard.exists())) {
            Futures.await(shardSet.checkWhole());
        }
        if (!shardSet.isRoot() && inventory.existing().isEmpty()) {
            Futures.await(new LostShards(shardSet.shards()).checkHasShard());
        }
    }

    /** Returns false if it must be called again. */
    private boolean export(StoredKind kind, long exclusions) {
        return switch (kind.transfer()) {
            case ROWS -> rankings();
            case COUNTS -> inventory.attempts().stream().allMatch(this::counts);
            case SUSPENDED_ROWS -> done(() -> new SuspendedExport(shardSet, inventory, sink).run(exclusions));
            case LOGS -> done(this::logs);
            case ARCHIVED_ROWS -> done(this::archived);
            case BANS, LIFETIMES, MARKS, IDENTITY ->
                done(() -> inventory
                        .existing()
                        .forEach(shard -> scan(shard, Part.of(kind))
                                .runLoosely(entries -> numbers(Part.of(kind), shard, entries))));
            case IF_ABSENT,
                    IF_ABSENT_IN_BACKUP,
                    HIGHEST,
                    HIGHEST_UNDER_SAME_NAME,
                    FLOOR,
                    PROGRESS,
                    NAME_MARK,
                    DECLARATION,
                    SUSPENSION,
                    PENDING_BAN ->
                done(() -> records.entries(kind)
                        .forEach(record -> sink.accept(new Item.Entry(kind, record.getKey(), record.getValue()))));
            // These belong to the whole board.
            case NEVER, SETTINGS, PARTITIONS, SEATS, MEMBERSHIPS, SECOND_BOARD -> true;
        };
    }

    private void inRounds(BooleanSupplier work) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            try {
                if (work.getAsBoolean()) {
                    return;
                }
            } catch (LayoutChanged changed) {
                look();
            }
        }
        throw new LeaderboardException("the periods of " + shardSet + " were replaced or moved " + MAX_ROUNDS
                + " times while they were read; run this again when that has stopped");
    }

    /** The records come first, because one that marks a table as partly freed goes only after the table. */
    private void look() {
        records = ShardSetRecords.of(shardSet);
        inventory = Futures.await(shardSet.shards().inventory());
    }

    /** Reads what is due, and returns whether there was nothing. */
    private boolean rankings() {
        List<Period> stored = inventory.periods().stream()
                .filter(period -> !records.isPartlyFreed(period.tableName()))
                .filter(period -> !board.ranksTeams()
                        || period.order() < records.floor(period.view().name()))
                .toList();
        Set<String> gone = new HashSet<>(begun);
        stored.forEach(period -> gone.remove(period.tableName()));
        gone.forEach(this::withdraw);
        List<Period> due = stored.stream()
                .filter(period -> !Boolean.valueOf(inventory.isClosed(period)).equals(read.get(period.tableName())))
                .toList();
        if (due.isEmpty()) {
            return true;
        }
        due.forEach(this::ranking);
        look();
        return false;
    }

    private void ranking(Period period) {
        Table table = period.table();
        withdraw(table.name());
        begun.add(table.name());
        RowBuffer rows = new RowBuffer(table.name(), isFinal(board, inventory, period), sink);
        // The shards of a capped board hold members that are not ranked, and a copy's target may have no cap.
        if (purpose == Export.Purpose.COPY && board.definition().cap() > 0) {
            ranked(period, rows);
        } else if (!scanAll(
                table, (shard, entries) -> entries.forEach(entry -> rows.add(requireNonNull(entry.row()))))) {
            return;
        }
        rows.flush();
        read.put(table.name(), inventory.isClosed(period));
    }

    private boolean counts(Period period) {
        Table table = period.table().as(Table.Role.ATTEMPTS);
        withdraw(table.name());
        begun.add(table.name());
        return scanAll(table, (shard, entries) -> numbers(Part.of(table), shard, entries));
    }

    /** Returns whether every shard gave the same edition. A shard that was lost stays behind for good, so a repeated mix passes too. */
    private boolean scanAll(Table table, BiConsumer<Shard, List<Exported.Entry>> action) {
        List<Long> found = new ArrayList<>();
        for (Shard shard : inventory.existing()) {
            OptionalLong edition = scan(shard, Part.of(table)).run(entries -> action.accept(shard, entries));
            if (edition.isEmpty()) {
                return false;
            }
            found.add(Math.max(0, edition.getAsLong()));
        }
        if (found.stream().distinct().count() <= 1 || found.equals(editions.put(table.name(), found))) {
            return true;
        }
        Futures.await(Build.helpSwapping(shardSet, table));
        return false;
    }

    /** Only a backup runs while the board is in use. */
    private void logs() {
        for (Shard shard : board.definition().logKept() == null ? List.<Shard>of() : inventory.existing()) {
            new LogExport(shardSet, inventory, shard, purpose == Export.Purpose.BACKUP ? began : null, sink).run();
        }
    }

    private void archived() {
        if (board.declarations().areArchivesInUse()) {
            CopySide side = new CopySide(shardSet);
            for (Period period : side.archived()) {
                if (!read.containsKey(period.tableName())) {
                    RowBuffer rows = new RowBuffer(period.tableName(), true, sink);
                    ranked(period, rows);
                    rows.flush();
                }
            }
            records = records.settledUpTo(side.freed());
        }
    }

    private void ranked(Period period, RowBuffer rows) {
        CopySide side = new CopySide(shardSet);
        side.eachPage(period, page -> page.forEach(at -> rows.add(TableRow.of(board.codec(), at, List.of()))));
    }

    private void withdraw(String table) {
        read.remove(table);
        if (begun.remove(table)) {
            sink.accept(new Item.Again(table, List.of()));
        }
    }

    private void numbers(Part part, Shard shard, List<Exported.Entry> entries) {
        List<Exported.Entry> wanted = entries.stream()
                .filter(entry -> !part.equals(Part.MARKS) || !Restoring.isOwnSource(entry.key()))
                .filter(entry -> !part.equals(Part.MARKS) || !FencedWrites.isSource(new String(entry.key(), UTF_8)))
                .toList();
        for (List<Exported.Entry> piece : Paged.pieces(wanted, NUMBERS_AT_ONCE)) {
            String table = part.table() == null ? "" : part.name();
            ShardId id = shard.id();
            sink.accept(new Item.Numbers(part.kind(), table, id.index(), id.count(), piece));
        }
    }

    private TableScan scan(Shard shard, Part part) {
        return new TableScan(board.backend().moves(), shard, part);
    }

    static boolean isFinal(Board board, Inventory inventory, Period period) {
        return inventory.isClosed(period) || Futures.await(board.horizon().hasLapsed(period));
    }

    private static boolean done(Runnable work) {
        work.run();
        return true;
    }
}
