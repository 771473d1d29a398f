package io.leaderboard.internal.maintenance;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.archive.Copy;
import io.leaderboard.internal.archive.Mover;
import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.archive.StoredRows;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The archiving work of one housekeeping run: copying periods, freeing them in the store, and moving them to the next
 * tier. An archive that is down is skipped for the rest of the run.
 */
public final class Archiving {
    private static final int PAGE = 256;
    private static final String STAYS = "which therefore stays where it is";

    private final Board board;
    private final List<Tier> tiers;
    private final Consumer<LeaderboardException> failures;
    private final Set<Tier> down = new HashSet<>();
    private final Map<Tier, Boolean> durable = new HashMap<>();

    Archiving(Board board, Consumer<LeaderboardException> failures) {
        this.board = board;
        this.failures = failures;
        tiers = board.maintenance().tiers().all();
    }

    /** Deletes these periods from every tier, with their hidden copies. They must be sorted, oldest first. */
    public static void erase(PeriodArchives archives, List<Period> periods) {
        long from = periods.get(0).order();
        long to = periods.get(periods.size() - 1).order() + 1;
        ShardSet shardSet = archives.shardSet();
        JobRunner.ofPeriods(shardSet).run(lease -> {
            for (Period period : periods) {
                String table = period.tableName();
                ArchiveState.find(shardSet, table)
                        .filter(state -> !state.isFromArchive())
                        .ifPresent(state -> ArchiveState.change(shardSet, table, state, null));
            }
            for (Series series : archives.withHiddenSeries()) {
                for (Tier tier : archives.tiers()) {
                    for (Manifest copy : tier.archive().find(series, from, to)) {
                        lease.check();
                        tier.archive().delete(copy);
                    }
                }
            }
        });
    }

    /** Copies a shard set's closed periods into the first tier, and frees those that are due. */
    void copyAndFree(MaintenancePlan plan, HeldLease lease) {
        ShardSet shardSet = plan.shardSet();
        List<Period> freeable = plan.retention().freeable();
        List<Period> due = new ArrayList<>(freeable.isEmpty() || isDurable(tiers.get(0)) ? freeable : List.of());
        plan.partial().forEach(table -> free(shardSet, table, ArchiveState.PARTIAL, lease));
        for (Period period : plan.retention().unarchived()) {
            if (yieldsToArchive(plan, period, lease)) {
                due.remove(period);
            } else if (!due.contains(period) && copy(shardSet, period, lease)) {
                ArchiveState.change(shardSet, period.tableName(), null, ArchiveState.COPIED);
            }
        }
        for (Period period : due) {
            ArchiveState state = plan.archiveState(period).orElse(null);
            // An existing copy may be days old and is about to be the only one, so it is verified again.
            if ((state != null && state.state() == ArchiveState.State.RESTORED) || copy(shardSet, period, lease)) {
                free(shardSet, period.tableName(), state, lease);
            }
        }
    }

    /**
     * Moves periods that are past a tier's retention to the next tier, or deletes them from the last. It reads the
     * archives' own lists, because the store no longer lists a dropped partition.
     */
    void moveOn(Predicate<ShardSet> share) {
        for (int i = 0; i < tiers.size(); i++) {
            Tier from = tiers.get(i);
            Tier to = i + 1 < tiers.size() ? tiers.get(i + 1) : null;
            from.retention().ifPresent(retention -> {
                long cutoff = board.clockCheck().reached().minus(retention).toEpochMilli();
                List<Manifest> page = new ArrayList<>();
                do {
                    long after = page.isEmpty() ? 0 : page.get(page.size() - 1).id();
                    page.clear();
                    Runnable list = () -> page.addAll(from.archive().endedBy(board.name(), cutoff, after, PAGE));
                    attempt(List.of(from), false, list);
                    page.forEach(manifest -> move(manifest, from, to, share));
                } while (page.size() == PAGE);
            });
        }
    }

    private void move(Manifest listed, Tier from, @Nullable Tier to, Predicate<ShardSet> share) {
        String partition = listed.series().partition();
        ShardSet shardSet = ShardSet.rootOr(board, partition);
        if (!share.test(shardSet) || down.contains(from) || down.contains(to) || (to != null && !isDurable(to))) {
            return;
        }
        JobRunner.ofPeriods(shardSet).runIfFree(lease -> {
            attempt(to == null ? List.of(from) : List.of(from, to), true, () -> {
                for (Copy copy : Copy.allOf(from.archive(), listed.series(), listed.startMillis())) {
                    if (to != null && copy.manifest().isPublished()) {
                        copy.checkIntact(STAYS);
                        new Mover(board, to, lease::check).ensure(copy);
                    }
                    lease.check();
                    copy.delete();
                }
            });
        });
    }

    /**
     * Frees a table that an accepted loss has left of a period that was archived before. Returns whether the table must not
     * be copied, which is also so while a tier cannot tell.
     */
    private boolean yieldsToArchive(MaintenancePlan plan, Period period, HeldLease lease) {
        ShardSet shardSet = plan.shardSet();
        if (!Futures.await(ArchiveState.mayBeLeftOver(shardSet, period))) {
            return false;
        }
        AtomicBoolean leftOver = new AtomicBoolean();
        Runnable look = () -> {
            Copy copy = new PeriodArchives(shardSet, period.view()).find(period).orElse(null);
            leftOver.set(copy != null && !copy.isCopyOf(new StoredRows(shardSet, period)));
            if (copy != null && leftOver.get() && plan.retention().isSettled(period)) {
                copy.checkIntact(STAYS);
                free(shardSet, period.tableName(), null, lease);
            }
        };
        return !attempt(tiers, false, look) || leftOver.get();
    }

    /** Returns whether a tier may have the only copy of a period. It is asked once in a run. */
    private boolean isDurable(Tier tier) {
        return durable.computeIfAbsent(tier, any -> attempt(List.of(tier), false, tier.archive()::checkDurable));
    }

    private boolean copy(ShardSet shardSet, Period period, HeldLease lease) {
        Tier first = tiers.get(0);
        LossHold hold = new LossHold(shardSet);
        hold.verify();
        Runnable mayGoOn = () -> {
            lease.check();
            hold.check();
        };
        return attempt(
                List.of(first), true, () -> new Mover(board, first, mayGoOn).ensure(new StoredRows(shardSet, period)));
    }

    private static void free(ShardSet shardSet, String table, @Nullable ArchiveState state, HeldLease lease) {
        lease.check();
        ArchiveState.change(shardSet, table, state, ArchiveState.PARTIAL);
        Futures.awaitWrite(shardSet.shards().dropTable(table));
        ArchiveState.change(shardSet, table, ArchiveState.PARTIAL, null);
    }

    /** Returns whether the step succeeded. The listener is told of every failure, and of each period that moved. */
    private boolean attempt(List<Tier> needed, boolean moves, Runnable step) {
        if (needed.stream().anyMatch(down::contains)) {
            return false;
        }
        long start = System.nanoTime();
        try {
            step.run();
            if (moves) {
                board.calls().report("archive", start, null);
            }
            return true;
        } catch (StoreException | BoardDeletedException e) {
            throw e;
        } catch (Throwable e) {
            board.calls().report("archive", start, e);
            failures.accept(Futures.asFailure(e));
            needed.stream().filter(tier -> !answers(tier)).forEach(down::add);
            return false;
        }
    }

    /** Returns whether the tier is reachable. If it is, only one period failed, and the others can go on. */
    private boolean answers(Tier tier) {
        try {
            tier.archive()
                    .find(new Series(board.name(), "", board.views().get(0).name()), 0, 0);
            return true;
        } catch (Throwable e) {
            return false;
        }
    }
}
