package io.leaderboard.acceptance.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README and the docs, held against the code. */
class ManualTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern JAVA = Pattern.compile("(?m)^.*(\\w\\(.*\\) *[;{]|^ *(import|package) [\\w.*]+;).*$");
    private static final Map<Path, String> PAGES = new TreeMap<>();
    private static final List<Block> BLOCKS = new ArrayList<>();

    @TempDir
    static Path classes;

    @BeforeAll
    static void compileEveryJavaBlock() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                PAGES.put(page, Files.readString(page).replace("\r\n", "\n"));
            }
        }
        PAGES.forEach((page, text) -> BLOCKS.addAll(Block.in(page, text)));
        // In a process of its own, since the compiler outgrows this JVM's small heap.
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "javac").toString()));
        command.addAll(List.of("-J-XX:TieredStopAtLevel=1", "--release", "17", "-encoding", "UTF-8", "-proc:none"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "-d", classes.toString()));
        for (Block block : BLOCKS) {
            // Spring is not on this class path. The service's ManualServiceTest compiles and runs that block.
            if (block.language().equals("java") && !block.code().contains("@SpringBootApplication")) {
                command.add(block.writeInto(classes).toString());
            }
        }

        Process javac = new ProcessBuilder(command).redirectErrorStream(true).start();
        String errors = new String(javac.getInputStream().readAllBytes(), UTF_8);

        assertThat(javac.onExit().join().exitValue()).as(errors).isZero();
    }

    @Test
    void noJavaStandsOutsideAJavaBlock() {
        assertThat(BLOCKS).filteredOn(block -> block.language().equals("java")).hasSizeGreaterThan(30);
        for (Block block : BLOCKS) {
            assertThat(block.language()).as("%s", block).isIn("java", "", "text", "sh", "xml", "yaml", "json", "sql");
            if (List.of("", "text").contains(block.language())) {
                assertThat(block.code()).as("%s", block).doesNotContainPattern(JAVA);
            }
        }
        PAGES.forEach((page, text) -> assertThat(prose(text).lines())
                .as("%s", page)
                .noneMatch(line -> line.contains("```")
                        || line.contains("<pre>")
                        || (line.startsWith("    ") && JAVA.matcher(line).find())));
    }

    @Test
    void theRecipesPrintWhatTheySay() throws Exception {
        List<Block> recipes = BLOCKS.stream()
                .filter(block -> block.page().endsWith("recipes.md"))
                .toList();
        assertThat(recipes).hasSize(12);
        try (RedisServer server = RedisServer.start();
                RedisStore store =
                        RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {classes.toUri().toURL()}, Given.class.getClassLoader())) {
            server.cli("ZADD", "old:points", "40", "ann");
            for (Block recipe : recipes) {
                Given snippet = load(recipe, loader);
                snippet.store = store;
                assertThat(outputOf(snippet).lines()).as("%s", recipe).isEqualTo(find("// prints (.*)", recipe.code()));
            }
        }
    }

    @Test
    @Tag("slow")
    void movingInWithoutAStopLeavesNoMemberWrong() throws Exception {
        Block recipe = BLOCKS.stream()
                .filter(block -> block.code().contains("deployNewCode("))
                .findFirst()
                .orElseThrow();
        Map<String, Long> first = new TreeMap<>();
        for (long i = 0; i < 1_200; i++) {
            first.put("m" + i, i % 7);
        }
        try (RedisServer server = RedisServer.start();
                RedisStore store =
                        RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());
                RedisClient client = RedisClient.create(server.uri());
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {classes.toUri().toURL()}, Given.class.getClassLoader())) {
            RedisCommands<String, String> redis = client.connect().sync();
            ObjLongConsumer<String> oldCode = (member, points) -> redis.zincrby("old:points", (double) points, member);
            first.forEach(oldCode::accept);
            try (Writers writers = new Writers(first, oldCode)) {
                Given snippet = load(recipe, loader);
                snippet.store = store;
                snippet.redis = redis;
                snippet.deployment = board -> writers.deploy((member, points) -> board.submit(member, points));

                snippet.run();

                Map<String, Long> expected = writers.finish();
                Map<String, Long> found = new TreeMap<>();
                Leaderboard.open(store, "points").stream()
                        .forEach(entry -> found.put(
                                entry.member(), entry.score().decimalValue().longValueExact()));
                assertThat(found).hasSizeGreaterThan(first.size()).isEqualTo(expected);
            }
        }
    }

    @Test
    void everyLinkLeadsSomewhereAndTheReadmeListsEveryPage() {
        List<String> broken = new ArrayList<>();
        PAGES.forEach((page, text) -> {
            for (String link : find("\\]\\((?!https?:)([^)]+)\\)", prose(text))) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty()
                        ? page
                        : page.resolveSibling(parts[0]).normalize();
                if (!Files.exists(target)
                        || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
                    broken.add(page + ": " + link);
                }
            }
        });
        assertThat(broken).isEmpty();
        Path readme = ROOT.resolve("README.md");
        assertThat(PAGES.keySet())
                .filteredOn(page -> page.startsWith(ROOT.resolve("docs")))
                .allMatch(page -> PAGES.get(readme).contains("](" + ROOT.relativize(page) + ")"));
    }

    private static Given load(Block block, ClassLoader loader) throws ReflectiveOperationException {
        return loader.loadClass(block.packageName() + ".Snippet")
                .asSubclass(Given.class)
                .getConstructor()
                .newInstance();
    }

    private static String outputOf(Given snippet) throws Exception {
        PrintStream original = System.out;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, UTF_8));
        try {
            snippet.run();
        } finally {
            System.setOut(original);
        }
        return output.toString(UTF_8);
    }

    private static List<String> anchors(Path page) {
        return find("(?m)^#+ (.*)", prose(PAGES.getOrDefault(page, ""))).stream()
                .map(title -> title.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(String text) {
        return Block.FENCED.matcher(text).replaceAll("");
    }

    private static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
