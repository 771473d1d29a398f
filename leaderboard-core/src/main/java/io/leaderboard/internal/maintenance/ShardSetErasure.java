package io.leaderboard.internal.maintenance;

import static java.util.Objects.requireNonNull;

import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.spi.Series;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Limits;
import io.leaderboard.internal.MemberHash;
import io.leaderboard.internal.Paged;
import io.leaderboard.internal.archive.ArchiveErasure;
import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.archive.StoredRows;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Declarations;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.read.LiveRunner;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.model.Tiers;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Erases members from one shard set after another, each under its housekeeping's lease. So no handler runs and no period moves meanwhile.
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
        try (HeldLease lease = HeldLease.await(shardSet, MaintenanceTasks.LEASE)) {
            Declarations declared = board.declarations();
            MaintenancePlan plan = Futures.await(
                    board.confirmAlive()
                            .thenCompose(ignored ->
                                    MaintenancePlan.of(shardSet, declared.handlers(), declared.areArchivesInUse())),
                    false);
            ArchiveErasure archives = new ArchiveErasure(board, members, lease::check);
            Set<String> unsettled = new HashSet<>();
            List<Table> closed = new ArrayList<>();
            for (Period period : plan.periods()) {
                boolean isClosed = period.table().order()
                        < plan.recordedFloor(period.view().name());
                if (holdsAny(shardSet, period)) {
                    rankings.add(new PeriodRanking(shardSet, period).key());
                    if (isClosed && !plan.retention().isSettled(period)) {
                        pending.add("a handler has yet to finish period "
                                + period.span().id() + " of " + shardSet);
                        unsettled.add(period.table().name());
                    } else if (isClosed
                            && plan.archived()
                            && Tiers.canArchive(period.view().schedule())) {
                        archives.supersede(
                                new PeriodArchives(shardSet, period.view()).series(),
                                period.table().order());
                    }
                }
                if (isClosed && !unsettled.contains(period.table().name())) {
                    closed.add(period.table());
                }
            }
            // Staged tables come first, because they may become live ones.
            List<Table> all = plan.inventory().tables().stream()
                    .filter(name -> !unsettled.contains(name))
                    .sorted(Comparator.comparing(name -> Table.liveName(name).equals(name)))
                    .map(name -> board.state().tableNamed(name, board.now()))
                    .toList();
            remove(plan, everywhere, Stream.concat(Stream.of(List.<Table>of()), groups(all)), lease);
            remove(
                    plan,
                    members.stream()
                            .filter(Predicate.not(Set.copyOf(everywhere)::contains))
                            .toList(),
                    groups(closed),
                    lease);
            List<Series> visited = new ArrayList<>();
            for (View view : board.views()) {
                PeriodArchives ofView = new PeriodArchives(shardSet, view);
                if (!ofView.tiers().isEmpty()) {
                    visited.add(ofView.series());
                    unlessArchivesFail(() -> rewrite(plan, ofView, archives, unsettled));
                }
            }
            return visited;
        }
    }

    /** Erases a series that the store has nothing of, such as a dropped partition's. */
    void eraseArchived(Series series) {
        ShardSet shardSet = series.partition().isEmpty() ? board.root() : board.partition(series.partition());
        try (HeldLease lease = HeldLease.await(shardSet, MaintenanceTasks.LEASE)) {
            ArchiveErasure archives = new ArchiveErasure(board, members, lease::check);
            archives.affected(series)
                    .forEach(start -> unlessArchivesFail(() -> archives.rewrite(series, start, Optional.empty())));
        }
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
            boolean isOriginal = period.table().order() == start
                    && plan.periods().contains(period)
                    && plan.archiveState(period).isPresent()
                    && !plan.isFromArchive(period);
            if (!unsettled.contains(period.table().name())) {
                unlessArchivesFail(() -> archives.rewrite(
                        ofView.series(),
                        start,
                        isOriginal ? Optional.of(new StoredRows(plan.shardSet(), period)) : Optional.empty()));
            }
        }
    }

    private boolean holdsAny(ShardSet shardSet, Period period) {
        List<byte[]> ids = members.stream().map(Limits::memberBytes).toList();
        return !Futures.await(
                        LiveRunner.pinnedTo(shardSet, period.table()).run(reader -> reader.lookUpInOrder(ids)), false)
                .isEmpty();
    }

    /** A write takes a few rankings, or one table of attempts. It treats them all as open. */
    private static Stream<List<Table>> groups(List<Table> tables) {
        Map<Boolean, List<Table>> byRole = tables.stream()
                .map(table -> table.reopened().as(table.role()))
                .collect(Collectors.partitioningBy(table -> table.role() == Table.Role.ATTEMPTS));
        return Stream.concat(
                Paged.pieces(requireNonNull(byRole.get(false)), Limits.MAX_RESETS).stream(),
                requireNonNull(byRole.get(true)).stream().map(List::of));
    }

    private static void remove(
            MaintenancePlan plan, List<String> members, Stream<List<Table>> groups, HeldLease lease) {
        List<ShardStatus> shards = plan.inventory().shards();
        List<byte[]> ids = members.stream()
                .map(Limits::memberBytes)
                .filter(id -> shards.get(MemberHash.shardOf(id, shards.size())).exists())
                .toList();
        BoardWriter writer = new BoardWriter(plan.shardSet());
        groups.forEachOrdered(tables -> {
            lease.check();
            for (Ack ack : Futures.await(
                    writer.apply(ids.stream()
                            .map(id -> new Write(Write.Kind.ERASE, id, new long[0], 0, null, tables, Write.NO_USE))
                            .toList()),
                    true)) {
                if (ack.failure() != null) {
                    throw ack.failure();
                }
            }
        });
    }
}
