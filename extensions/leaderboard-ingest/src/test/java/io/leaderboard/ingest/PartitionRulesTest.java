package io.leaderboard.ingest;

import static io.leaderboard.ingest.PipelineTest.scores;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionRulesTest {
    private static final Map<String, String> ONCE = Map.of("post", "1");

    @AutoClose
    private final LeaderboardStore store = InMemoryStore.create();

    private final Leaderboard hot = Leaderboard.builder("hot").build(store);
    private final Leaderboard cold = Leaderboard.builder("cold").build(store);
    private final PipelineBuilder builder = Pipeline.builder(hot, cold);

    private static Action like(String category, String region) {
        return Action.of("LIKE", "post").attribute("category", category).attribute("region", region);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hot[category]         | hot[region]
            hot[category]         | hot[category, region]
            hot[category, region] | hot[region, category]
            hot[category] as top  | hot[region] as top
            """)
    void rulesThatWouldSharePartitionsAreRefusedFromEverySource(String first, String second, @TempDir Path folder)
            throws IOException {
        String cause = second + " and " + first + " would share a partition";
        Path file = Files.writeString(folder.resolve("rules.txt"), second + " for actor = SHARE");

        assertThatThrownBy(() -> builder.rules(first + " = LIKE\n" + second + " = LIKE"))
                .hasMessageStartingWith("line 2: " + cause);
        builder.rules(first + " = LIKE");
        assertThatThrownBy(() -> builder.rules(second + " = SHARE")).hasMessageStartingWith("line 1: " + cause);
        assertThatThrownBy(() -> builder.ruleFile(file).build()).hasMessageStartingWith(file + ": line 1: " + cause);
    }

    @Test
    void namesKeepEqualValuesApart() {
        builder.rules("""
                hot[category] as category = LIKE
                hot[region] as region = LIKE
                hot[category, region] as both = LIKE
                hot[category, region] = LIKE
                """).build().submit(like("7", "7"));

        assertThat(hot.partitions())
                .containsExactlyInAnyOrder("category:7", "region:7", "both:7:7", "7:7")
                .allSatisfy(name -> assertThat(scores(hot.partition(name))).isEqualTo(ONCE));
    }

    @Test
    void noTwoCombinationsOfValuesShareAPartition() {
        List<String> values = List.of("a", "a:a", ":", "a:", ":a", "%3A", "%", "%25", "7", "07", "7.0", " 7", "北京");
        Pipeline pipeline = builder.rules("""
                hot[category, region] as a = LIKE
                hot[region, category] as "a:a" = LIKE
                """).build();

        values.forEach(category -> values.forEach(region -> pipeline.submit(like(category, region))));

        assertThat(hot.partitions())
                .hasSize(2 * values.size() * values.size())
                .contains("a:北京:07", "a:a%3Aa:%253A", Points.partitionName("a:a", ":", "%"))
                .allSatisfy(name -> assertThat(scores(hot.partition(name))).isEqualTo(ONCE));
    }

    @Test
    void oneAttributeWithoutANameGivesItsValueAsItIs() {
        builder.rules("""
                hot[category] = LIKE
                hot["category"] for actor = SHARE
                hot[region] as region = LIKE
                cold[region] = LIKE
                """).build().submit(like("50%:off", "region:7"));

        assertThat(hot.partitions()).containsExactlyInAnyOrder("50%:off", "region:region%3A7");
        assertThat(cold.partitions()).containsExactly("region:7");
    }

    @ParameterizedTest
    @CsvSource({"hot[category], region:7", "'hot[category, region]', region"})
    void aValueCannotSpellAnotherRulesPartition(String head, String category) {
        Pipeline pipeline = builder.rules(head + " = LIKE")
                .rules("hot[region] as region = SHARE")
                .build();

        assertThat(pipeline.submit(like(category, "7")).drops())
                .extracting(drop -> drop.reason() + ": " + drop.detail())
                .containsExactly("SCORING_FAILED: " + head + " gives the partition 'region:7', which belongs to"
                        + " hot[region] as region; give both rules a name");
        assertThat(hot.partitions()).isEmpty();
    }

    @Test
    void anEmptyOrOverlongValueDropsTheAction() {
        Pipeline pipeline = builder.rules("hot[category, region] = LIKE").build();

        assertThat(pipeline.submitAll(List.of(like("7", ""), like("x".repeat(128), "x".repeat(128)))))
                .flatExtracting(ActionResult::drops)
                .extracting(Drop::detail)
                .containsExactly(
                        "the action has no attribute 'region', which names its partition of 'hot'",
                        "a partition's name must be at most 256 bytes in UTF-8, but is longer");
        assertThat(hot.partitions()).isEmpty();
    }

    @Test
    void codeNamesPartitionsAsTextDoes() {
        builder.rules("cold[category] as category = LIKE\ncold[region] as region = LIKE")
                .rule(
                        "LIKE",
                        action -> action.attributes().entrySet().stream()
                                .map(each ->
                                        Points.on("hot", 1).in(Points.partitionName(each.getKey(), each.getValue())))
                                .toList())
                .build()
                .submit(like("a:7", "a:7"));

        assertThat(hot.partitions())
                .hasSize(2)
                .containsExactlyInAnyOrderElementsOf(cold.partitions().toList())
                .allSatisfy(name -> assertThat(scores(hot.partition(name))).isEqualTo(ONCE));
    }
}
