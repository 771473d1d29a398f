package io.leaderboard.redis.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.internal.model.ExactCodec;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.testkit.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A script is several files joined, so a file can use the locals of those before it. Its header must name them. */
class FragmentsTest {
    private static final Path FOLDER = Path.of("src/main/resources/io/leaderboard/redis/internal/script");
    private static final String NAMES = "(\\w+(?:, \\w+)*)";
    private static final Pattern LOCALS = Pattern.compile("(?:local (?:function )?|for )" + NAMES);
    private static final Pattern PARAMETERS = Pattern.compile("function[ \\w]*\\(" + NAMES);
    private static final Pattern USED = Pattern.compile("(?<![\\w:])(?<![^.]\\.)([A-Za-z_]\\w*)\\b(?! =[^=])");
    private static final Pattern NEEDS = Pattern.compile("(?m)^-- Needs: " + NAMES);
    private static final Set<String> LUA =
            Set.of(("and break do else elseif end false for function if in local nil not or repeat"
                            + " return then true until while ARGV KEYS error ipairs math next pairs redis select string struct table"
                            + " tonumber tostring type unpack")
                    .split(" "));

    @Test
    void everyHeaderNamesWhatItsFileTakesFromOthersWhichIsAtMostFifteenNames() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            for (Path file : files.toList()) {
                String text = Files.readString(file);
                assertThat(find(NEEDS, text))
                        .as("%s", file)
                        .isEqualTo(undeclared(text))
                        .hasSizeLessThanOrEqualTo(15);
            }
        }
    }

    @Test
    void aScriptCompilesAndDeclaresAllThatItUsesWhateverItsFeatures() {
        try (RedisClient client = RedisClient.create(RedisServer.shared().uri())) {
            checkDrawnFeatures(client.connect().sync());
        }
    }

    private static void checkDrawnFeatures(RedisCommands<String, String> redis) {
        Random random = new Random(1);
        for (int i = 0; i < 30; i++) {
            Set<Feature> features = EnumSet.noneOf(Feature.class);
            Stream.of(Feature.values()).filter(any -> random.nextBoolean()).forEach(features::add);
            features.remove(features.contains(Feature.PACKED) ? Feature.EXACT : Feature.PACKED);
            features.removeAll(
                    features.contains(Feature.PACKED) ? Set.of(Feature.TOP, Feature.TOTALS, Feature.DECAY) : Set.of());
            features.add(features.contains(Feature.PACKED) ? Feature.PACKED : Feature.EXACT);
            features.removeAll(features.contains(Feature.DECAY) ? Set.of(Feature.ONE_COLUMN) : Set.of());

            for (Template template : List.of(
                    Template.MERGE,
                    Template.MODERATE,
                    Template.READ,
                    Template.WRITE,
                    Template.LOAD,
                    Template.EXPORT,
                    Template.REWRITE)) {
                String source = source(template, features);
                assertThat(undeclared(source)).as("%s", features).isEmpty();
                assertThat(redis.scriptLoad(source)).hasSize(40);
            }
        }
    }

    @Test
    void aPlainSumGetsNoCodeOfOtherFeatures() {
        assertThat(source(Template.WRITE, Set.of(Feature.EXACT, Feature.ONE_COLUMN)))
                .contains("function sum(")
                .doesNotContain(
                        "metadata",
                        "steps",
                        "attempts",
                        "EVENTS",
                        "Edge",
                        "isBetter",
                        "suspend(",
                        "noteChanged",
                        "trim");
    }

    @Test
    void markedFunctionsAreWrittenOutAndUnusedOnesLeftOut() {
        assertThat(Functions.reduce("""
                        local function unused()
                          return 1
                        end
                        local function twice(x) --#inline
                          return 2 * x
                        end
                        local function show(a, b) --#inline
                          print(twice(a + 1), b)
                        end
                        show(f(1), 2)
                        """)).isEqualTo("do local a, b = f(1), 2\n  print((2 * (a + 1)), b)\nend\n");
    }

    private static String source(Template template, Set<Feature> features) {
        ExactCodec codec = (ExactCodec) ScoreCodec.of(ScoreEncoding.EXACT, List.of(SortOrder.HIGHEST_FIRST));
        return new String(
                template.script(features, Codes.forScripts(codec, new EncodingFormat.Exact(codec)))
                        .source(),
                UTF_8);
    }

    private static Set<String> undeclared(String text) {
        String code = text.replaceAll("'[^'\n]*'|\"[^\"\n]*\"|--.*", "");
        Set<String> used = find(USED, code);
        used.removeAll(find(LOCALS, code));
        used.removeAll(find(PARAMETERS, code));
        used.removeAll(LUA);
        return used;
    }

    private static Set<String> find(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .flatMap(match -> Stream.of(match.group(1).split(", ")))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
