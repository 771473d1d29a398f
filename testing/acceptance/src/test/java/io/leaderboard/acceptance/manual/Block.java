package io.leaderboard.acceptance.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fenced block of a page, with the line of its opening fence. */
record Block(Path page, int line, String language, String code) {
    static final Pattern FENCED = Pattern.compile("(?ms)^ *(`{3,}|~{3,})([^\\n]*)\\n(.*?)^ *\\1 *$");

    private static final String IMPORTS = Stream.of(
                    "java.io",
                    "java.math",
                    "java.nio.file",
                    "java.time",
                    "java.util",
                    "java.util.concurrent",
                    "java.util.stream",
                    "io.leaderboard",
                    "io.leaderboard.archive",
                    "io.leaderboard.archive.elasticsearch",
                    "io.leaderboard.archive.hive",
                    "io.leaderboard.archive.jdbc",
                    "io.leaderboard.cache",
                    "io.leaderboard.ingest",
                    "io.leaderboard.kafka",
                    "io.leaderboard.league",
                    "io.leaderboard.micrometer",
                    "io.leaderboard.redis",
                    "io.leaderboard.teams",
                    "io.leaderboard.watch",
                    "io.leaderboard.testkit.contract",
                    "com.xxl.job.core.context",
                    "com.xxl.job.core.handler.annotation")
            .map(name -> "import " + name + ".*; ")
            .collect(Collectors.joining(
                    "",
                    "import io.lettuce.core.RedisClient; import io.lettuce.core.RedisURI; "
                            + "import io.lettuce.core.ScoredValue; import io.lettuce.core.ZStoreArgs; ",
                    ""));

    static List<Block> in(Path page, String text) {
        return FENCED.matcher(text)
                .results()
                .map(found -> new Block(
                        page,
                        (int) text.substring(0, found.start()).lines().count() + 1,
                        found.group(2).strip(),
                        found.group(3)))
                .toList();
    }

    /** Returns the package of its source, which tells where a compiler's error is. */
    String packageName() {
        return page.getFileName().toString().replaceAll("\\W", "_") + "_" + line;
    }

    /** Writes it as a source whose lines have the numbers that they have on the page. */
    Path writeInto(Path folder) throws IOException {
        Matcher type = Pattern.compile("(?m)^(?:public |final )*(?:class|record|interface) (\\w+)")
                .matcher(code);
        boolean whole = type.find();
        String head = "package " + packageName() + "; " + (code.startsWith("import ") ? "" : IMPORTS);
        String tail = "";
        if (!whole) {
            boolean member = code.startsWith("@");
            head += "public " + (member ? "abstract" : "") + " class Snippet extends " + Given.class.getName() + " {"
                    + (member ? "" : " protected void run() throws Exception {");
            tail = member ? "}" : "}}";
        }
        Path file = Files.createDirectories(folder.resolve(packageName()))
                .resolve((whole ? type.group(1) : "Snippet") + ".java");
        return Files.writeString(file, head + "\n".repeat(line) + code + tail);
    }

    @Override
    public String toString() {
        return page + ":" + line;
    }
}
