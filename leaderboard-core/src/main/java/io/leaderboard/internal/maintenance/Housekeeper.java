package io.leaderboard.internal.maintenance;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Housekeeping;
import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.catalog.HandlerRecords;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.PaidPeriods;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Banning;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.ShardMemory;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A board's housekeeping.
 *
 * @param handles makes the periods that handlers are given
 */
public record Housekeeper(Board board, BiFunction<ShardSet, Period, BoardPeriod> handles) implements Housekeeping {
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeper.class);

    @Override
    public void run(int workerIndex, int workerCount) {
        Limits.checkRange("workerCount", workerCount, 1, Integer.MAX_VALUE);
        Limits.checkRange("workerIndex", workerIndex, 0, workerCount - 1L);
        PaidPeriods.Share share = new PaidPeriods.Share(workerIndex, workerCount);
        board.calls().run("housekeeping", () -> new MaintenanceRun(board, handles, share).run());
    }

    @Override
    public void forgetHandler(String name) {
        String escaped = Names.escape(Limits.checkText("a handler's name", name));
        Ledger shardSets = board.state().ledger().under(Registry.MAINTENANCE_PREFIX);
        Predicate<String> isProgress =
                key -> (key.contains("/settled:") || key.contains("/asked:")) && key.endsWith("/" + escaped);
        new HandlerRecords(board).forgetHandler(escaped);
        Futures.awaitWrite(shardSets.removeIf(isProgress));
    }

    @Override
    public void forgetConsumerGroup(String group) {
        Futures.awaitWrite(new Feeds(board.known()).forget(Limits.checkText("a group's name", group)));
    }

    @Override
    public void forgetArchives() {
        new HandlerRecords(board).forgetArchives();
    }

    @Override
    public void forgetLostShards() {
        ShardMemory memory = board.backend().shards().memory();
        Futures.awaitWrite(board.known().restoreRecords());
        Futures.awaitWrite(memory.verifyIfKnown(ShardSet.root(board).shards().list()));
        board.losses().accept();
        // Looking at the shards again lets this store tell a later loss from the accepted one.
        ShardSet.all(board).forEach(shardSet -> {
            Futures.awaitWrite(shardSet.openings().reopenLost());
            Futures.awaitWrite(memory.verifyIfKnown(shardSet.shards().list()));
        });
        new Banning(board).reloadEverywhere();
    }

    /** Schedules the board's housekeeping. This replaces the task of an earlier handle with the same settings. */
    public void schedule() {

        MaintenanceSettings maintenance = board.maintenance();
        Duration interval = maintenance.interval();
        if (interval != null) {
            String name = board.address().leaseName("turn") + ":" + maintenance.signature();
            board.backend().scheduler().repeat(name, interval, () -> runOnSchedule(name, interval));
        }
    }

    /** Returns whether the task should stay scheduled. */
    private boolean runOnSchedule(String name, Duration interval) {
        try {
            // If there are many partitions, only one instance inspects them in each interval. The lease is not
            // released, so that it lasts for the whole interval.
            if (Futures.await(board.registration().partitions().page("")).size() < Ledger.PAGE
                    || Futures.await(board.backend().leases().acquire(name, Names.randomToken(), interval))) {
                run();
            }
        } catch (BoardDeletedException e) {
            return false;
        } catch (LeaderboardException e) {
            if (!Thread.currentThread().isInterrupted()) {
                LOG.warn("Housekeeping of board '{}' failed, and is tried again in {}", board.name(), interval, e);
            }
        }
        return true;
    }
}
