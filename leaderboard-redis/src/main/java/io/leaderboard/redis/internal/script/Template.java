package io.leaderboard.redis.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Lua file from which scripts are made. A script gets only the code that it uses.
 *
 * <ul>
 *   <li>{@code --#include name} stands for that file, the first time only. Every script begins with {@code shard}.
 *   <li>{@code --#if}, {@code --#elseif}, {@code --#else} and {@code --#end} choose lines by {@link Feature}. At the end of a line,
 *       {@code --#if} chooses that line.
 *   <li>A name such as {@code Code.APPLIED} stands for a constant from Java.
 *   <li>{@code --#inline} marks a function for {@link Functions}.
 * </ul>
 */
public final class Template {
    private static final Map<String, String> FILES = new ConcurrentHashMap<>();
    private static final Pattern INCLUDE = Pattern.compile("--#include (\\S+)");

    public static final Template WRITE = new Template("write");
    public static final Template MERGE = new Template("merge");
    public static final Template MODERATE = new Template("moderate");
    public static final Template REWRITE = new Template("rewrite");
    public static final Template LOGS = new Template("logs");
    public static final Template PRUNE_LOGS = new Template("prune-logs");
    public static final Template READ = new Template("read");
    public static final Template LOOK_UP = new Template("look-up");
    public static final Template SCAN = new Template("scan");
    public static final Template FOLLOW = new Template("follow");
    public static final Template ROLL = new Template("roll");
    public static final Template REFILL = new Template("refill");
    public static final Template SAMPLE = new Template("sample");
    public static final Template CHECK = new Template("check");
    public static final Template EXPORT = new Template("export");
    public static final Template LOAD = new Template("load");

    private final String name;

    /** Reads all the files now, because a script may first be needed on an I/O thread. */
    Template(String name) {
        this.name = name;
        text("shard");
        text(name);
    }

    static String text(String file) {
        if (!FILES.containsKey(file)) {
            try (InputStream in = requireNonNull(Template.class.getResourceAsStream(file + ".lua"), file)) {
                String text = new String(in.readAllBytes(), UTF_8);
                FILES.put(file, text);
                INCLUDE.matcher(text).results().forEach(included -> text(included.group(1)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return requireNonNull(FILES.get(file));
    }

    Script script(Set<Feature> features, Map<String, String> constants) {
        StringBuilder lines = new StringBuilder();
        Set<String> included = new HashSet<>();
        append("shard", features, included, lines);
        append(name, features, included, lines);
        return new Script(Functions.replace(
                "\\b[A-Z][a-z]+\\.[A-Z_]+\\b",
                Functions.reduce(lines.toString()),
                found -> found.group().startsWith("Has.")
                        ? String.valueOf(holds(found.group().substring("Has.".length()), features))
                        : requireNonNull(constants.get(found.group()), found.group())));
    }

    /** Blocks do not nest. */
    private static void append(String file, Set<Feature> features, Set<String> included, StringBuilder to) {
        boolean active = true;
        boolean wasChosen = false;
        for (String line : included.add(file)
                ? requireNonNull(FILES.get(file), file).lines().toList()
                : List.<String>of()) {
            String[] words = line.split(" ", 2);
            if (List.of("--#if", "--#elseif", "--#else").contains(words[0])) {
                active = !wasChosen && (words.length == 1 || holds(words[1], features));
                wasChosen |= active;
            } else if (line.equals("--#end")) {
                active = true;
                wasChosen = false;
            } else if (active) {
                String[] parts = line.split(" --#if ", 2);
                Matcher include = INCLUDE.matcher(parts[0]);
                boolean chosen = parts.length == 1 || holds(parts[1], features);
                if (chosen && include.matches()) {
                    append(include.group(1), features, included, to);
                } else if (chosen && !line.isBlank() && !line.strip().startsWith("--")) {
                    to.append(parts[0]).append('\n');
                }
            }
        }
    }

    private static boolean holds(String condition, Set<Feature> features) {
        return Stream.of(condition.split(" or ", -1))
                .anyMatch(all -> Stream.of(all.split(" and ", -1))
                        .allMatch(one ->
                                features.contains(Feature.valueOf(one.replace("not ", ""))) != one.startsWith("not ")));
    }
}
