package io.leaderboard.examples.season;

import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.examples.cli.Scenario;
import io.leaderboard.examples.cli.ScratchStore;
import io.leaderboard.examples.cli.UserError;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.impl.StdSchedulerFactory;
import picocli.CommandLine.Command;

/** Plays a season on three game servers, closes it, and lets Quartz settle it. */
@Command(name = "season", description = "Settle a game season, with housekeeping under Quartz.")
public final class SeasonCommand extends Scenario {
    private static final List<String> SERVERS = List.of("europe", "asia", "america");
    private static final int WORKERS = 2;

    public SeasonCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    protected void play(ScratchStore store) throws IOException {
        Queue<String> log = new ConcurrentLinkedQueue<>();
        CountDownLatch unsettled = new CountDownLatch(SERVERS.size());
        Instant now = Instant.now();
        Leaderboard arena = store.build(Leaderboard.builder("arena")
                .resets(Reset.season("S1", now.minus(Duration.ofDays(30)), now.plus(Duration.ofDays(60))))
                .onClose("rewards", new Rewards(log::add, unsettled::countDown))
                .manualHousekeeping());

        Random random = new Random(1);
        for (String name : SERVERS) {
            Leaderboard server = arena.partition(name);
            for (int game = 0; game < 200; game++) {
                server.submit("player-" + random.nextInt(50), random.nextInt(100));
            }
            server.currentPeriod().close();
            terminal.print(name + " closes S1 early with " + server.size() + " players. A late game: "
                    + server.submit("player-1", 999));
        }
        keepHouseUntil(arena, unsettled);
        for (String line : log) {
            terminal.print(line);
        }
    }

    private static void keepHouseUntil(Leaderboard board, CountDownLatch done) {
        Properties settings = new Properties();
        settings.setProperty("org.quartz.threadPool.threadCount", Integer.toString(WORKERS));
        try {
            Scheduler scheduler = new StdSchedulerFactory(settings).getScheduler();
            try {
                HousekeepingJob.schedule(scheduler, board, WORKERS, Duration.ofMillis(200));
                scheduler.start();
                if (!done.await(1, TimeUnit.MINUTES)) {
                    throw new UserError("the season was not settled within a minute");
                }
            } finally {
                scheduler.shutdown(true);
            }
        } catch (SchedulerException e) {
            throw new IllegalStateException("Quartz failed", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
