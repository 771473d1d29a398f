package io.leaderboard.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.testkit.Programs;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the rules in the manual against the real meters and the real Prometheus. */
class AlertRulesTest {
    private static String rules() throws IOException {
        String manual = Files.readString(Path.of("../../docs/operations.md"));
        int start = manual.indexOf("groups:\n");
        return manual.substring(start, manual.indexOf("```", start));
    }

    @Test
    void theRulesNameOnlyMetricsThatExist() throws IOException {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try (LeaderboardStore store = InMemoryStore.create()) {
            SnapshotCache cache = SnapshotCache.hot(store).build();
            Leaderboard board = cache.wrap(Leaderboard.builder("steps")
                    .resets(Reset.daily(ZoneOffset.UTC))
                    .listener(new MetricsListener(registry))
                    .build(store));
            new BoardMetrics(board).bindTo(registry);
            new CacheMetrics("default", cache, board).bindTo(registry);
            try (BoardMirror mirror = BoardMirror.builder(board).start()) {
                new MirrorMetrics(mirror).bindTo(registry);
            }
            board.submit("ann", 1);
            new MetricsListener(registry).onDataLoss("steps", "");
            String scrape = registry.scrape();

            assertThat(Pattern.compile("leaderboard_\\w+")
                            .matcher(rules())
                            .results()
                            .map(MatchResult::group))
                    .isNotEmpty()
                    .allSatisfy(metric -> assertThat(scrape).containsPattern("\n" + metric + "[{ ]"));
        }
    }

    @Test
    @Tag("slow")
    void theyFireWhenTheyShouldAndOnlyThen(@TempDir Path folder) throws IOException {
        Path promtool = Programs.find("promtool").orElseThrow(() -> Programs.missing("promtool", "prometheus"));
        Files.writeString(folder.resolve("rules.yml"), rules());
        Path cases = Files.copy(Path.of("src/test/resources/alert-cases.yml"), folder.resolve("cases.yml"));

        assertThat(Programs.run(List.of(promtool.toString(), "test", "rules", cases.toString())))
                .contains("SUCCESS");
    }
}
