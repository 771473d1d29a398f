package io.leaderboard.bench.mirror;

import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Arguments;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Table;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Measures a mirror of a board with ten shards and an exact top. */
@Command(
        name = "mirror",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Measures a mirror: its reads, its delay, its heap, and what it costs Redis.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class MirrorCommand implements Callable<Integer> {
    private enum Part {
        RANKS,
        FRIENDS,
        SCHEDULE,
        DELAY,
        FEED
    }

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(names = "--members", paramLabel = "N", description = "Members on the board (1000000).")
    private int members = 1_000_000;

    @Option(
            names = "--parts",
            split = ",",
            paramLabel = "PART",
            description = "What to measure after the loading: ${COMPLETION-CANDIDATES}.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(names = "--rounds", paramLabel = "N", description = "Rounds, after two that warm up (7).")
    private int rounds = 7;

    @Option(names = "--turn-ms", paramLabel = "N", description = "How long each contender works in a round (1000).")
    private int turnMillis = 1_000;

    @Override
    public Integer call() {
        Arguments.checkRange("--members", members, 1_000, Members.MAX);
        Arguments.checkRange("--rounds", rounds, 1, 1_000);
        Arguments.checkRange("--turn-ms", turnMillis, 10, 60_000);
        Table report = new Table("Work", ">Result", "Beside it");
        try (RedisServer server = RedisServer.start();
                Setup setup = new Setup(server.uri(), rounds, Duration.ofMillis(turnMillis), report)) {
            Boards boards = setup.fill("power", members);
            try (BoardMirror mirror = new Following(setup, boards).load()) {
                for (Part part : parts) {
                    Output.progress(part.toString());
                    switch (part) {
                        case RANKS -> new Reading(setup, boards, mirror).ownRanks();
                        case FRIENDS -> new Reading(setup, boards, mirror).friends();
                        case SCHEDULE -> new Reading(setup, boards, mirror).onASchedule();
                        case DELAY -> new Following(setup, boards).delay(mirror);
                        case FEED -> {}
                    }
                }
                boards.checkShownBy(mirror);
            }
            if (parts.contains(Part.FEED)) {
                new FeedCost(setup, Math.min(members, 100_000)).run();
            }
            String machine =
                    Machine.describe(setup.probe.version() + " on loopback").summary();
            spec.commandLine()
                    .getOut()
                    .printf("%s members. %s%n%n%s", Table.count(members), machine, report)
                    .flush();
        }
        return 0;
    }
}
