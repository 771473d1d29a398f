package io.leaderboard.examples.hotlist;

import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.cli.output.Table;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.examples.cli.Scenario;
import io.leaderboard.examples.cli.ScratchStore;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.GrowthCheck;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.ingest.PipelineBuilder;
import io.leaderboard.ingest.PipelineListener;
import io.leaderboard.ingest.RateLimit;
import io.leaderboard.ingest.Suspect;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Scores generated likes on a rolling board, and shows what each fraud check caught. */
@Command(name = "hotlist", description = "Rank posts over the last 24 hours, with weights and fraud checks.")
public final class HotListCommand extends Scenario {
    private static final String RULES = """
            hot = LIKE * 2 + FAVOURITE * 3 - UNLIKE * 2
            ignore VIEW
            """;
    private static final Reset HOURLY = Reset.hourly(ZoneOffset.UTC);

    @Option(names = "--rules", paramLabel = "FILE", description = "Score by these rules, for the board 'hot'.")
    @Nullable
    Path ruleFile;

    public HotListCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    protected void play(ScratchStore store) throws IOException {
        Instant now = Instant.now();
        Leaderboard hot = store.build(Leaderboard.builder("hot")
                .decimals(1)
                // The hourly periods are each post's history, for the growth check.
                .resets(Reset.rolling(Duration.ofHours(24), Duration.ofHours(1)), HOURLY)
                .retention(Duration.ofDays(2))
                .clock(Clock.fixed(now, ZoneOffset.UTC)));
        Map<Drop.Reason, Integer> drops = new ConcurrentSkipListMap<>();
        try (Pipeline pipeline = pipeline(hot, drops)) {
            pipeline.submitAll(Traffic.upTo(now))
                    .forEach(result -> result.failure().ifPresent(failure -> {
                        throw failure;
                    }));
        }

        terminal.print("Dropped: " + drops);
        print("The last 24 hours", hot);
        for (Suspect suspect : GrowthCheck.of(hot, HOURLY, 1_000).run()) {
            terminal.print("\nBanning " + suspect.member() + ": " + suspect.growth() + " in an hour, usually "
                    + suspect.usualGrowth());
            hot.ban(suspect.member());
        }
        print("After the review", hot);
        for (RankEntry tamed : hot.entries(List.of("click-farm", "new-accounts"))) {
            terminal.print(
                    "1,000 fake likes got " + tamed.member() + " " + tamed.score() + " points, rank " + tamed.rank());
        }
    }

    private Pipeline pipeline(Leaderboard hot, Map<Drop.Reason, Integer> drops) {
        PipelineBuilder builder = Pipeline.builder(hot)
                .filter(action ->
                        action.actor().equals(action.member()) ? Optional.of("likes itself") : Optional.empty())
                .rateLimit(
                        RateLimit.perAttribute("ip", 100, Duration.ofMinutes(1)).forTypes("LIKE"))
                .riskWeight(actor -> actor.startsWith("new-") ? new BigDecimal("0.1") : BigDecimal.ONE)
                .listener(new PipelineListener() {
                    @Override
                    public void onDrop(Drop drop) {
                        drops.merge(drop.reason(), 1, Integer::sum);
                    }
                });
        return (ruleFile == null ? builder.rules(RULES) : builder.ruleFile(ruleFile)).build();
    }

    private void print(String title, Ranking ranking) throws IOException {
        List<RankEntry> top = ranking.top(5).entries();
        terminal.print("\n" + title);
        new Table<RankEntry>()
                .number("rank", RankEntry::rank)
                .text("post", RankEntry::member)
                .number("score", RankEntry::score)
                .print(terminal, top::stream);
    }
}
