package io.leaderboard.internal.maintenance;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.archive.SeriesNames;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardLayout;
import io.leaderboard.internal.catalog.DroppedPartitions;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.Imports;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.LostShards;
import io.leaderboard.internal.catalog.PaidPeriods;
import io.leaderboard.internal.catalog.PartitionAudit;
import io.leaderboard.internal.catalog.PartitionLife;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.ShardSetAddress;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.TableAdmin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of housekeeping over a worker's share of a board. It makes plans for many shard sets at once, because most
 * plans turn out to need no work.
 */
final class MaintenanceRun {
    private static final Logger LOG = LoggerFactory.getLogger(MaintenanceRun.class);
    private static final int REPORTED_FAILURES = 10;

    /** A shard set with its partition's record. The record is empty for the board itself. */
    private record Visit(ShardSet shardSet, String record) {}

    private final Board board;
    private final BiFunction<ShardSet, Period, BoardPeriod> handles;
    private final PaidPeriods.Share share;

    private final Archiving archiving;
    private final List<LeaderboardException> failures = new ArrayList<>();
    private int failed;

    MaintenanceRun(Board board, BiFunction<ShardSet, Period, BoardPeriod> handles, PaidPeriods.Share share) {
        this.board = board;
        this.handles = handles;
        this.share = share;
        Futures.awaitAll(board.known().restoreRecords(), board.clockCheck().refresh());

        archiving = new Archiving(board, this::note);
    }

    void run() {
        if (Futures.await(new CopyHold(ShardSet.root(board)).isInForce())) {
            warnOfCopy(ShardSet.root(board));
            return;
        }
        board.clockCheck().fault().ifPresent(this::note);
        attempt(() -> Futures.await(ShardSet.root(board).loadLosses()));
        if (!new LossHold(ShardSet.root(board)).isInForce()) {
            attempt(() -> Futures.awaitWrite(board.horizon().advance()));
        }
        // Work on the whole board belongs to the worker that has the board's own shards.
        boolean hasWholeBoard = share.has(board.address());
        attempt(new SeriesNames(board)::restore);
        List<Job> waiting = new ArrayList<>();
        for (Job job : hasWholeBoard ? List.of(Job.values()) : Job.EXCLUDING) {
            attempt(() -> {
                if (job.resume(board)) {
                    waiting.add(job);
                }
            });
        }
        if (hasWholeBoard) {
            attempt(() -> new DroppedPartitions(board.known()).prune());
            attempt(new ExclusionLog(board.registration())::trim);
            attempt(new Imports(board.registration())::forgetOld);
        }
        PaidTally paid = new PaidTally(board);
        PartitionAudit audit = new PartitionAudit(board);
        visit(Stream.of(new Visit(ShardSet.root(board), "")), paid);
        int atOnce = Math.min(
                Ledger.PAGE, BoardLayout.shardSetsAtOnce(board.definition().shards()));
        Paged.forEachPiece(board.registration().partitions().records(), atOnce, piece -> {
            List<Visit> visits = piece.stream().flatMap(this::visitTo).toList();
            visits.forEach(visit -> audit.isListed(visit.shardSet));
            visit(visits.stream(), paid);
        });
        attempt(() -> Futures.awaitWrite(audit.listMissing()));
        if (!audit.hasListedAny()) {
            attempt(() -> paid.record(share));
        }
        if (!board.losses().describe().isEmpty() && board.declarations().hasHandlersOrArchives()) {
            failures.add(0, new LossHold(ShardSet.root(board)).refusal());
            failed++;
        }
        attempt(() -> archiving.moveOn(each -> share.has(each.address())));
        // The handlers that they waited for may have finished by now.
        waiting.forEach(job -> attempt(() -> job.resume(board)));
        if (failed > 0) {
            LeaderboardException all = new LeaderboardException(
                    "housekeeping of board '" + board.name() + "' had " + failed
                            + " failure(s), and the next run tries again. The first: "
                            + failures.get(0).getMessage(),
                    failures.get(0));
            failures.stream().skip(1).forEach(all::addSuppressed);
            throw all;
        }
    }

    private Stream<Visit> visitTo(Map.Entry<String, String> partition) {
        try {
            return Stream.of(
                    new Visit(ShardSet.of(board, ShardSetAddress.nameOf(partition.getKey())), partition.getValue()));
        } catch (StoreException damaged) {
            note(damaged);
            return Stream.empty();
        }
    }

    private void visit(Stream<Visit> page, PaidTally paid) {
        Map<Visit, CompletableFuture<MaintenancePlan>> plans = new LinkedHashMap<>();
        List<CompletableFuture<?>> ends = new ArrayList<>();
        page.filter(visit -> share.has(visit.shardSet.address())).forEach(visit -> {
            if (PartitionLife.isDropping(visit.record)) {
                ends.add(new PartitionLife(visit.shardSet.shards()).dropIfIdle(visit.record, Long.MAX_VALUE));
            } else {
                paid.expect();
                plans.put(visit, MaintenancePlan.of(visit.shardSet));
            }
        });
        plans.forEach((visit, pending) -> attempt(() -> {
            MaintenancePlan plan = Futures.await(pending);
            if (plan.isBeingCopiedInto()) {
                warnOfCopy(visit.shardSet);
                return;
            }
            if (plan.suggestsLoss()) {
                Futures.await(visit.shardSet.checkWhole());
            }
            if (!visit.shardSet.isRoot() && plan.inventory().existing().isEmpty()) {
                Futures.awaitWrite(new LostShards(visit.shardSet.shards()).checkHasShard());
            }
            Optional<MaintenancePlan> after = plan.hasWorkUnderLease() && !new LossHold(visit.shardSet).isInForce()
                    ? runTasks(visit.shardSet)
                    : Optional.of(plan);
            paid.count(after.orElse(plan));
            after.ifPresent(done -> ends.add(tidy(done, visit.record)));
        }));
        ends.forEach(end -> attempt(() -> Futures.awaitWrite(end)));
    }

    private static void warnOfCopy(ShardSet shardSet) {
        LOG.warn("Housekeeping waits, because {}", new CopyHold(shardSet).describe());
    }

    /** Returns the plan after the work, or nothing if another instance holds the lease. */
    private Optional<MaintenancePlan> runTasks(ShardSet shardSet) {
        return JobRunner.ofPeriods(shardSet)
                .callIfFree(lease -> new MaintenanceTasks(shardSet, archiving, lease, handles, this::note).run());
    }

    /**
     * Drops an idle partition, or else rolls windows, prunes shards, clears old attempts and refills exact tops. Each step is atomic in the store, so no lease
     * is needed: two instances share the work and cannot do it twice.
     */
    private CompletableFuture<?> tidy(MaintenancePlan plan, String record) {
        ShardSet shardSet = plan.shardSet();
        OptionalLong idleSince = plan.retention().droppableSince();
        if (idleSince.isPresent()) {
            return new PartitionLife(shardSet.shards()).dropIfIdle(record, idleSince.getAsLong());
        }
        return Futures.forAll(plan.inventory().asked(), shard -> rollAndPrune(plan, shard))
                .thenCompose(ignored -> Futures.forAll(
                        plan.retention().spentAttempts(), period -> clearAttempts(shardSet, period.table())))
                .thenCompose(ignored -> new Refill(shardSet, plan.inventory()).run(period -> true, () -> {}));
    }

    private CompletableFuture<Void> rollAndPrune(MaintenancePlan plan, Shard shard) {
        TableAdmin tables = board.backend().tables();
        Duration logKept = shard.rules().logKept();
        boolean prunable = plan.inventory().statusOf(shard).prunable();
        return Futures.forAll(plan.windows(), window -> Futures.repeat(() -> tables.roll(shard, window.table())))
                .thenCompose(ignored -> prunable ? Futures.repeat(() -> tables.prune(shard)) : Futures.done())
                .thenCompose(ignored -> logKept == null
                        ? Futures.done()
                        : Futures.repeat(() -> tables.pruneLogs(
                                shard, plan.now().minus(logKept).toEpochMilli())));
    }

    /** The period closes first, so that a writer whose clock is behind cannot start its counts again. */
    private static CompletableFuture<Void> clearAttempts(ShardSet shardSet, Table counts) {
        Shards shards = shardSet.shards();
        return shards.onEach(shard -> shards.tables()
                .raiseFloor(shard, counts.view(), counts.order() + 1)
                .thenCompose(ignored -> shards.tables().dropTable(shard, counts.name())));
    }

    /** A damaged partition must not hold up the others, but an unreachable store or a deleted board ends the run. */
    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (LayoutChanged e) {
            LOG.debug("Board '{}' was changed during housekeeping, and the next run does the rest", board.name(), e);
        } catch (LeaderboardException e) {
            if (e instanceof BoardDeletedException
                    || (e instanceof StoreException store
                            && store.reason() != StoreException.Reason.DAMAGED
                            && store.reason() != StoreException.Reason.OUT_OF_MEMORY)) {
                throw e;
            }
            note(e);
        }
    }

    private void note(LeaderboardException failure) {
        if (failed++ < REPORTED_FAILURES) {
            failures.add(failure);
        }
    }
}
