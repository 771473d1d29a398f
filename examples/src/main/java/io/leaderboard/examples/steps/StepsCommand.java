package io.leaderboard.examples.steps;

import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.History;
import io.leaderboard.archive.PeriodEntry;
import io.leaderboard.archive.PeriodTop;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.jdbc.JdbcArchive;
import io.leaderboard.cli.output.Table;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.examples.cli.Scenario;
import io.leaderboard.examples.cli.ScratchStore;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.h2.jdbcx.JdbcConnectionPool;
import picocli.CommandLine.Command;

/** Walks through a week in a moment. The store keeps today and yesterday, and H2 the days before. */
@Command(name = "steps", description = "A daily step board with friends, and a week of history on H2.")
public final class StepsCommand extends Scenario {
    private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");
    private static final Duration DAY = Duration.ofDays(1);
    private static final int WALKERS = 1_000;
    private static final String YOU = "walker-7";
    private static final List<String> FRIENDS = List.of(YOU, "walker-12", "walker-99", "walker-340", "walker-861");

    public StepsCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    protected void play(ScratchStore store) throws IOException {
        JdbcConnectionPool h2 = JdbcConnectionPool.create("jdbc:h2:mem:steps", "", "");
        try {
            walk(store, JdbcArchive.in(h2).createSchema());
        } finally {
            h2.dispose();
        }
    }

    private void walk(ScratchStore store, Archive archive) throws IOException {
        Instant now = Instant.now();
        Instant weekAgo = now.minus(DAY.multipliedBy(7));
        Random random = new Random(1);
        // A handle for each day stands in for the passing of time.
        Function<Instant, Leaderboard> stepsAt = time -> store.build(Leaderboard.builder("steps")
                .resets(Reset.daily(ZONE))
                .retention(DAY)
                .archive(Tier.of(archive))
                .clock(Clock.fixed(time, ZONE))
                .manualHousekeeping());
        for (Instant day = weekAgo; !day.isAfter(now); day = day.plus(DAY)) {
            Leaderboard steps = stepsAt.apply(day);
            steps.submitAll(IntStream.range(0, WALKERS)
                    .mapToObj(walker -> Submission.of("walker-" + walker, 2_000 + random.nextInt(20_000)))
                    .toList());
            steps.housekeeping().run();
        }
        report(stepsAt.apply(now), weekAgo);
    }

    private void report(Leaderboard steps, Instant weekAgo) throws IOException {
        terminal.print("Today among " + YOU + "'s friends");
        Ranking friends = steps.among(FRIENDS);
        new Table<RankEntry>()
                .number("Rank", RankEntry::rank)
                .text("Walker", RankEntry::member)
                .number("Steps", RankEntry::score)
                .print(terminal, friends::stream);

        History history = steps.history();
        Instant today = steps.currentPeriod().start();
        List<PeriodEntry> week = history.entries(YOU, weekAgo, today);
        terminal.print("\n" + YOU + "'s last seven days; all but yesterday are read from H2");
        new Table<PeriodEntry>()
                .text("Day", day -> day.period().id())
                .number("Steps", day -> day.entry().score())
                .number("Rank", day -> day.entry().rank())
                .number(
                        "Among friends",
                        day -> day.period()
                                .among(FRIENDS)
                                .entry(YOU)
                                .orElseThrow()
                                .rank())
                .print(terminal, week::stream);

        List<PeriodTop> winners = history.top(1, weekAgo, today);
        terminal.print("\nEach day's winner");
        new Table<PeriodTop>()
                .text("Day", day -> day.period().id())
                .text("Walker", day -> day.page().entries().get(0).member())
                .number("Steps", day -> day.page().entries().get(0).score())
                .print(terminal, winners::stream);

        PeriodEntry best = history.bestRank(YOU, Duration.ofDays(30)).orElseThrow();
        terminal.print("\n" + YOU + "'s best rank in 30 days: " + best.entry().rank() + ", on "
                + best.period().id());
    }
}
