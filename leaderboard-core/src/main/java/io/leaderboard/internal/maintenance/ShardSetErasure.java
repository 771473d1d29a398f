package io.leaderboard.internal.maintenance;

import static java.util.Objects.requireNonNull;

import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.spi.Series;
import io.leaderboard.internal.archive.ArchiveErasure;
import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.archive.StoredRows;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.engine.submissions.MemberLogs;
import io.leaderboard.internal.model.Tiers;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.MemberHash;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Erases members from one shard set after another. Closed periods change under its housekeeping's lease, so no handler runs and no period moves meanwhile.
 *
 * @param members those to take out of closed periods
 * @param everywhere those of them to take out of everything else too
 * @param pending receives what could not be done, in words
 * @param rankings receives the keys of the rankings that had a member
 */
record ShardSetErasure(
        Board board, List<String> members, List<String> everywhere, Set<String> pending, Set<String> rankings) {
    /** Returns the series whose archives need no other visit. */
    List<Series> erase(ShardSet shardSet) {
        eraseOpen(shardSet);
        List<Series> visited = new ArrayList<>();
        underLease(shardSet, lease -> eraseClosed(shardSet, lease, visited));
        return visited;
    }

    /** This needs no lease, because each shard leaves its closed tables alone. Staged tables come first, since they may become live ones. */
    private void eraseOpen(ShardSet shardSet) {
        Shards shards = shardSet.shards();
        Inventory inventory = Futures.await(board.known().confirmAlive().thenCompose(ignored -> shards.inventory()));
        inventory.periods().stream()
                .filter(period -> !inventory.isClosed(period) && holdsAny(shardSet, period))
                .forEach(period -> rankings.add(new PeriodRanking(shardSet, period).key()));
        List<Table> all = inventory.tables().stream()
                .sorted(Comparator.comparing(name -> Table.liveName(name).equals(name)))
                .map(name -> board.state().tableNamed(name, board.now()))
                .toList();
        // A revocation must not bring a score back meanwhile.
        new MemberLogs(shardSet).erase(everywhere);
        Stream.concat(Stream.of(List.<Table>of()), groups(all))
                .forEachOrdered(tables -> write(shardSet, inventory, Write.Kind.ERASE, everywhere, tables));
        // An entry that has come meanwhile has the scores that were there before it.
        new MemberLogs(shardSet).erase(everywhere);
    }

    private void underLease(ShardSet shardSet, Consumer<HeldLease> work) {
        if (!JobRunner.ofPeriods(shardSet).tryRun(work)) {
            pending.add("housekeeping or a handler is busy with " + shardSet);
        }
    }

    private void eraseClosed(ShardSet shardSet, HeldLease lease, List<Series> visited) {
        MaintenancePlan plan = Futures.await(MaintenancePlan.of(shardSet));
        ArchiveErasure archives = new ArchiveErasure(board, members, lease::check);
        Set<String> unsettled = new HashSet<>();

        for (Period period : plan.periods()) {
            boolean isClosed =
                    period.order() < plan.records().floor(period.view().name()) || plan.isFromArchive(period);
            if (!isClosed || !holdsAny(shardSet, period)) {
                continue;
            }
            rankings.add(new PeriodRanking(shardSet, period).key());
            if (!plan.retention().isSettled(period)) {
                pending.add(
                        "a handler has yet to finish period " + period.span().id() + " of " + shardSet);
                unsettled.add(period.tableName());
                continue;
            }
            if (plan.archived() && Tiers.canArchive(period.view().schedule())) {
                archives.supersede(new PeriodArchives(shardSet, period.view()).series(), period.order());
            }
            lease.check();
            List<Table> reopened = List.of(period.table().reopened());
            write(shardSet, plan.inventory(), Write.Kind.REMOVE, members, reopened);
        }
        for (View view : board.views()) {
            PeriodArchives ofView = new PeriodArchives(shardSet, view);
            if (!ofView.tiers().isEmpty()) {
                visited.add(ofView.series());
                unlessArchivesFail(() -> rewrite(plan, ofView, archives, unsettled));
            }
        }
    }

    /** Erases a series that the store has nothing of, such as a dropped partition's. */
    void eraseArchived(Series series) {
        ShardSet shardSet = ShardSet.rootOr(board, series.partition());
        underLease(shardSet, lease -> {
            ArchiveErasure archives = new ArchiveErasure(board, members, lease::check);
            archives.affected(series)
                    .forEach(start -> unlessArchivesFail(() -> archives.rewrite(series, start, Optional.empty())));
        });
    }

    /** An archive that is down must not keep the members in the store or in other periods. */
    void unlessArchivesFail(Runnable work) {
        try {
            work.run();
        } catch (ArchiveException e) {
            pending.add("an archive failed: " + e.getMessage());
        }
    }

    private void rewrite(MaintenancePlan plan, PeriodArchives ofView, ArchiveErasure archives, Set<String> unsettled) {
        for (long start : archives.affected(ofView.series())) {
            Period period = ofView.view().at(Instant.ofEpochMilli(start).plusNanos(999_999));
            rankings.add(new PeriodRanking(plan.shardSet(), period).key());
            boolean isOriginal = period.order() == start
                    && plan.periods().contains(period)
                    && plan.archiveState(period).isPresent()
                    && !plan.isFromArchive(period);
            Optional<Period> original = isOriginal ? Optional.of(period) : Optional.empty();
            if (!unsettled.contains(period.tableName())) {
                unlessArchivesFail(() -> archives.rewrite(
                        ofView.series(), start, original.map(own -> new StoredRows(plan.shardSet(), own))));
            }
        }
    }

    private boolean holdsAny(ShardSet shardSet, Period period) {
        List<byte[]> ids = members.stream().map(Limits::memberBytes).toList();
        return !Futures.await(LiveReads.of(shardSet, now -> period.table())
                        .onCurrentRanking()
                        .run(reader -> reader.lookUpInOrder(ids)))
                .isEmpty();
    }

    /** A write takes a few rankings, or one table of attempts.  */
    private static Stream<List<Table>> groups(List<Table> tables) {
        Map<Boolean, List<Table>> byRole =
                tables.stream().collect(Collectors.partitioningBy(table -> table.role() == Table.Role.ATTEMPTS));

        return Stream.concat(
                Paged.pieces(requireNonNull(byRole.get(false)), Limits.MAX_RESETS).stream(),
                requireNonNull(byRole.get(true)).stream().map(List::of));
    }

    private static void write(
            ShardSet shardSet, Inventory inventory, Write.Kind kind, List<String> members, List<Table> tables) {
        List<ShardStatus> shards = inventory.shards();
        List<Write> writes = members.stream()
                .map(Limits::memberBytes)
                .filter(id -> shards.get(MemberHash.shardOf(id, shards.size())).exists())
                .map(id -> new Write(kind, id, new long[0], 0, null, tables, Write.NO_USE))
                .toList();
        Futures.awaitWrite(shardSet.writer().applyAll(writes));
    }
}
