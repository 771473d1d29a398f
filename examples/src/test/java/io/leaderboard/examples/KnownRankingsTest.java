package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays real events and compares the output with rankings that were published or computed elsewhere. */
class KnownRankingsTest {
    private static final Path DATA = Path.of(System.getProperty("leaderboard.data", "../../shared/data"));
    private static final Map<String, String> OPTIONS = new TreeMap<>(Map.of(
            "premier-league-2023-24", "--aggregation sum",
            "f1-fastest-laps", "--aggregation best --order lowest",
            "worldbank-gdp-2012", "--aggregation latest --ranks competition",
            "worldbank-gdp-local-currency", "--ranks competition",
            "international-goalscorers", "--ranks competition"));

    static Stream<Arguments> setsAndShards() {
        return OPTIONS.keySet().stream().flatMap(set -> Stream.of(arguments(set, 1), arguments(set, 7)));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("setsAndShards")
    void inMemory(String set, int shards) throws IOException {
        check(folder(set), OPTIONS.get(set) + " --shards " + shards);
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("setsAndShards")
    void onRedis(String set, int shards) throws IOException {
        check(
                folder(set),
                OPTIONS.get(set) + " --shards " + shards + " --redis "
                        + RedisServer.shared().uri());
    }

    private static Path folder(String set) {
        assumeTrue(
                Files.isDirectory(DATA),
                () -> "no data sets in " + DATA.toAbsolutePath().normalize() + "; name them with -Dleaderboard.data");
        return DATA.resolve(set);
    }

    private static void check(Path folder, String options) throws IOException {
        Run run = Run.replay(folder.resolve("events.csv"), options + " --all --format csv");

        assertThat(run.exitCode()).as(run.err()).isZero();
        List<String> actual = run.out().lines().toList();
        List<String> expected = Files.readAllLines(folder.resolve("expected.csv"));
        // The sources list members that share a rank in no particular order.
        assertThat(ranks(actual)).isEqualTo(ranks(expected));
        assertThat(actual.stream().sorted().toList())
                .isEqualTo(expected.stream().sorted().toList());
    }

    private static List<String> ranks(List<String> lines) {
        return lines.stream().map(line -> line.substring(0, line.indexOf(','))).toList();
    }
}
