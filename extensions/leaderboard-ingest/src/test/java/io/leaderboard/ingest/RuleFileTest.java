package io.leaderboard.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.testkit.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleFileTest {
    private final Leaderboard hot = Leaderboard.builder("hot").decimals(1).build(InMemoryStore.create());

    @TempDir
    Path folder;

    @Test
    void aChangeTakesEffectAndABrokenVersionKeepsTheOldRules() throws IOException {
        Path file = Files.writeString(folder.resolve("rules.txt"), "hot = LIKE");
        List<String> heard = new CopyOnWriteArrayList<>();
        PipelineListener listener = new PipelineListener() {
            @Override
            public void onRulesReloaded() {
                heard.add("reloaded");
            }

            @Override
            public void onRulesBroken(String problem) {
                heard.add(problem);
            }
        };
        try (Pipeline pipeline = Pipeline.builder(hot)
                .ruleFile(file)
                .reloadEvery(Duration.ofMillis(10))
                .listener(listener)
                .build()) {
            pipeline.submit(Action.of("LIKE", "first"));

            Files.writeString(file, "hot = LIKE * 5");
            Await.until("it is reloaded", () -> heard.contains("reloaded"));
            Files.writeString(file, "hot = LIKE * 7\nhot = SHARE * lots");
            Await.until("it is reported", () -> heard.contains(file + ": line 2: expected a number, but found 'lots'"));
            Files.delete(file);
            Await.until("it is missed", () -> heard.contains(file + ": there is no such file"));
            pipeline.submit(Action.of("LIKE", "second"));
        }
        assertThat(PipelineTest.scores(hot)).isEqualTo(Map.of("first", "1.0", "second", "5.0"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFhot = LIKE * 2.5\r\n",
                "# weights\r\r\thot=LIKE*2.5 # why\r",
                "hot\u00a0=\u3000LIKE × 2.50",
                "\"hot\" = \"add-to-cart\" − 点赞 + LIKE * 2.5",
                "hot = -LIKE * -2.5"
            })
    void readsRulesAsPeopleTypeThem(String text) throws IOException {
        try (Pipeline pipeline = Pipeline.builder(hot)
                .ruleFile(Files.writeString(folder.resolve("rules.txt"), text))
                .build()) {
            pipeline.submit(Action.of("LIKE", "ann"));
        }
        assertThat(PipelineTest.scores(hot)).isEqualTo(Map.of("ann", "2.5"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cold = LIKE             | line 1: the pipeline has no board 'cold', only [hot]
            hot LIKE                | expected '=', but found 'LIKE'
            hot = LIKE * 0,5        | '0,5' is not a number
            hot = LIKE * 1e3        | expected a number
            hot = LIKE * 1 000      | expected '*', '+' or '-', but found '000'
            hot = LIKE +            | expected an action's type, but the line ends
            hot = GIFT-REFUND       | 'GIFT-REFUND' is ambiguous
            hot = LIKE + LIKE * 2   | LIKE scores on 'hot' in this way already
            hot[room = LIKE         | expected ']'
            hot[room,] = LIKE       | expected an attribute's name, but found '] = LIKE'
            hot[room] as = LIKE     | expected a name for the partitions
            hot[a,b,c,d,e,f,g,h,i]  | at most 8 attributes
            ` # nothing`            | there are no rules
            """)
    void namesTheCause(String text, String cause) {
        assertThatThrownBy(() -> Pipeline.builder(hot).rules(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
    }
}
