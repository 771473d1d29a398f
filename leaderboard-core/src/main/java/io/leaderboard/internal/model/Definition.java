package io.leaderboard.internal.model;

import io.leaderboard.Aggregation;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.RankStyle;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.internal.model.period.Rolling;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.model.period.ScheduleParser;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that are stored with a board, and that every handle must share.
 *
 * @param cap how many members the board keeps, or 0 for all
 * @param exactTop how many members it keeps in order, or 0 for all
 * @param resets the schedules of all views
 * @param totals how many of those, at the end, are totals of the first
 * @param logKept how long submissions stay in their members' logs, if there are logs
 */
public record Definition(
        Aggregation aggregation,
        List<SortOrder> orders,
        RankStyle rankStyle,
        ScoreEncoding encoding,
        int decimals,
        int shards,
        int cap,
        int exactTop,
        List<Schedule> resets,
        int totals,
        boolean metadata,
        @Nullable AttemptLimit attempts,
        @Nullable Decay decay,
        @Nullable Duration logKept) {
    static final String FORMAT = "1";

    public Definition {
        orders = List.copyOf(orders);
        resets = List.copyOf(resets);
        if (resets.stream().anyMatch(Rolling.class::isInstance) && (aggregation != Aggregation.SUM || cap > 0)) {
            throw new IllegalArgumentException(
                    "a rolling window needs aggregation SUM and no keepBest, but aggregation is " + aggregation
                            + " and keepBest is " + (cap == 0 ? "not set" : cap));
        }
        if (rankStyle == RankStyle.DENSE && shards > 1) {
            throw new IllegalArgumentException("rankStyle DENSE needs one shard, but shards is " + shards
                    + ": distinct scores cannot be counted exactly across shards");
        }
        if (encoding == ScoreEncoding.PACKED && orders.size() > 1) {
            throw new IllegalArgumentException(
                    "encoding PACKED holds one column, but order names " + orders.size() + "; use EXACT");
        }
    }

    /** Reads the settings in a stored form, and ignores others. */
    public static Definition parse(Map<String, String> stored) {
        UnaryOperator<String> setting = name -> stored.getOrDefault(name, "");
        List<Schedule> totals = list(setting.apply("totals"), ScheduleParser::parse);
        String[] attempts = setting.apply("maxAttempts").split(" in ", 2);
        return new Definition(
                Aggregation.valueOf(setting.apply("aggregation")),
                list(setting.apply("order"), SortOrder::valueOf),
                RankStyle.valueOf(setting.apply("rankStyle")),
                ScoreEncoding.valueOf(setting.apply("encoding")),
                Integer.parseInt(setting.apply("decimals")),
                Integer.parseInt(setting.apply("shards")),
                Integer.parseInt(setting.apply("keepBest").replace("all", "0")),
                Integer.parseInt(stored.getOrDefault("exactTop", "0")),
                Stream.concat(list(setting.apply("resets"), ScheduleParser::parse).stream(), totals.stream())
                        .toList(),
                totals.size(),
                stored.containsKey("keepMetadata"),
                attempts.length == 2
                        ? new AttemptLimit(Integer.parseInt(attempts[0]), ScheduleParser.parse(attempts[1]))
                        : null,
                stored.containsKey("halfLife") ? new Decay(Duration.parse(setting.apply("halfLife"))) : null,
                stored.containsKey("keepSubmissions") ? Duration.parse(setting.apply("keepSubmissions")) : null);
    }

    static <T> List<T> list(String text, Function<String, T> item) {
        return text.isEmpty()
                ? List.of()
                : Stream.of(text.split(",", -1)).map(item).toList();
    }

    /** Returns the index of the first view that is a total, or the number of views. */
    public int firstTotal() {
        return resets.size() - totals;
    }

    /** Returns the direction of each stored column. A decaying sum takes two. */
    List<SortOrder> storedOrders() {
        return decay == null ? orders : List.of(orders.get(0), orders.get(0));
    }

    /** Returns how many members a ranking shows at most. */
    public long shown() {
        return cap == 0 ? Long.MAX_VALUE : cap;
    }

    /** Returns the stored form: {@code setting=value} pairs with ';' between them, named as in the builder. */
    public String text() {
        return "format=" + FORMAT + ";aggregation=" + aggregation + ";order=" + text(orders) + ";rankStyle=" + rankStyle
                + ";encoding=" + encoding + ";decimals=" + decimals + ";shards=" + shards + ";keepBest="
                + (cap == 0 ? "all" : cap) + ";resets=" + text(resets.subList(0, firstTotal()))
                // A board that does without these settings keeps the text of format 1.0, whose checksum marks its
                // shards.
                + (exactTop == 0 ? "" : ";exactTop=" + exactTop)
                + (totals == 0 ? "" : ";totals=" + text(resets.subList(firstTotal(), resets.size())))
                + (metadata ? ";keepMetadata=true" : "")
                + (attempts == null ? "" : ";maxAttempts=" + attempts)
                + (decay == null ? "" : ";halfLife=" + decay.halfLife())
                + (logKept == null ? "" : ";keepSubmissions=" + logKept);
    }

    static String text(List<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(","));
    }

    /** Throws unless the stored form describes this definition. */
    public void checkAgainst(String board, String stored) {
        Map<String, String> theirs = settings(stored);
        if (!FORMAT.equals(theirs.get("format"))) {
            throw new DefinitionConflictException("board '" + board + "' is stored in format " + theirs.get("format")
                    + ", but this version reads format " + FORMAT);
        }
        Map<String, String> ours = settings(text());
        List<String> differing = Stream.concat(ours.keySet().stream(), theirs.keySet().stream())
                .distinct()
                .filter(setting -> !Objects.equals(ours.get(setting), theirs.get(setting)))
                .toList();
        String differences = differing.stream()
                .map(setting -> setting + " is " + theirs.getOrDefault(setting, "not set") + " in the store but "
                        + ours.getOrDefault(setting, "not set") + " here")
                .collect(Collectors.joining("; "));
        if (!differences.isEmpty()) {
            throw new DefinitionConflictException("board '" + board + "' exists with another definition: " + differences
                    + ". Use the stored settings, "
                    + (firstUnconvertible(theirs).isPresent()
                            ? "or start a board with another name. The stored scores cannot be converted"
                            : "change them with BoardChange, or copy the board with BoardCopy"));
        }
    }

    /** Names a setting that would give scores another meaning if they came here from a board with the given settings. */
    public Optional<String> firstUnconvertible(Map<String, String> from) {
        Map<String, String> own = settings(text());
        return Stream.of("order", "halfLife", "decimals")
                .filter(setting -> decay != null || !setting.equals("decimals"))
                .filter(setting -> !Objects.equals(own.get(setting), from.get(setting)))
                .findFirst();
    }

    public static Map<String, String> settings(String text) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String pair : text.split(";", -1)) {
            String[] parts = pair.split("=", 2);
            settings.put(parts[0], parts.length == 2 ? parts[1] : "");
        }
        return settings;
    }
}
