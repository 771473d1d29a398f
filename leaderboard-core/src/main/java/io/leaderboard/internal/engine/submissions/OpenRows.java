package io.leaderboard.internal.engine.submissions;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.TableRow;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a member has in those tables of an entry that are still open. A suspended member's rows count too. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record OpenRows(ShardSet shardSet, byte[] member) {
    record Found(Table table, long edition, @Nullable TableRow row) {}

    CompletableFuture<List<Found>> read(List<LogEntry.Target> targets) {
        Board board = shardSet.board();
        return (board.state().hasSeasons() ? board.registration().seasons().reload() : Futures.done())
                .thenCompose(ignored -> Futures.map(targets, this::unlessLapsed))
                .thenCompose(tables -> shardSet.shards()
                        .following(shards -> read(
                                Shards.homeOf(member, shards),
                                tables.stream().flatMap(Optional::stream).toList())));
    }

    /** A clock that is ahead must not leave out a period that is open for everyone else. */
    private CompletableFuture<Optional<Table>> unlessLapsed(LogEntry.Target target) {
        Board board = shardSet.board();
        return board.registration()
                .periodOf(target.table())
                .filter(period -> !period.view().rolls()
                        && period.isOverFor(
                                board.maintenance().grace(), board.clockCheck().reached()))
                .map(board.horizon()::hasLapsed)
                .orElseGet(() -> completedFuture(false))
                .thenApply(lapsed ->
                        lapsed ? Optional.empty() : Optional.of(board.state().tableNamed(target.table(), board.now())));
    }

    private CompletableFuture<List<Found>> read(Shard home, List<Table> tables) {
        List<String> views = tables.stream().map(Table::view).toList();
        return shardSet.shards().tables().peek(home, views).thenCompose(status -> {
            List<Table> open = tables.stream()
                    .filter(table -> table.order() >= status.floors().getOrDefault(table.view(), Table.NO_FLOOR))
                    .toList();
            return export(home, Part.SUSPENDED)
                    .thenCompose(aside -> Futures.map(open, table -> rowIn(home, table, aside)));
        });
    }

    private CompletableFuture<Found> rowIn(Shard home, Table table, Exported aside) {
        if (table.role() == Table.Role.ATTEMPTS) {
            return completedFuture(new Found(table, 0, null));
        }
        return export(home, Part.of(table)).thenApply(ranked -> {
            long edition = Math.max(0, ranked.edition());
            Stream<Exported.Entry> left = aside.entries().stream()
                    .filter(entry -> entry.table().equals(table.name()) && entry.number() == edition);
            return new Found(
                    table,
                    edition,
                    Stream.concat(ranked.entries().stream(), left)
                            .findFirst()
                            .map(Exported.Entry::row)
                            .orElse(null));
        });
    }

    private CompletableFuture<Exported> export(Shard home, Part part) {
        return shardSet.board().backend().moves().export(home, part, List.of(member), Scan.START);
    }
}
