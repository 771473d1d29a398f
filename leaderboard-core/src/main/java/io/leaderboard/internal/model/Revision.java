package io.leaderboard.internal.model;

import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a board's settings have been changed. It is stored behind them, unless they never were.
 *
 * @param number rises whenever writers must follow other rules
 * @param earlier the checksums of all earlier settings, oldest first. A handle that is built with one of them is accepted
 * @param layouts how many shards each layout has, also those whose copy was called off
 * @param layout the index of the layout in use
 * @param totalsSince by view, the time from which a total that was added counts
 * @param seasonEnds by id, every end that a season has had, the present one last
 * @param work the change that is under way, if any
 */
public record Revision(
        int number,
        List<String> earlier,
        List<Integer> layouts,
        int layout,
        Map<String, Instant> totalsSince,
        Map<String, List<Instant>> seasonEnds,
        @Nullable Work work) {
    public static final int NO_LAYOUT = -1;

    /**
     * A change that is under way. Until it is committed, any instance may call it off. After that, any may finish it.
     *
     * @param otherLayout before the commit, the layout being filled; after it, the one to remove
     * @param reorders whether an exact top is switched on or off
     */
    public record Work(boolean committed, int otherLayout, boolean reorders) {}

    public static Revision first(int shards) {
        return new Revision(0, List.of(), List.of(shards), 0, Map.of(), Map.of(), null);
    }

    public static Revision parse(Map<String, String> stored) {
        if (!stored.containsKey("revision")) {
            return first(Integer.parseInt(stored.getOrDefault("shards", "1")));
        }
        UnaryOperator<String> setting = name -> stored.getOrDefault(name, "");
        Map<String, Instant> since = new TreeMap<>();
        timesIn(setting.apply("totalsSince")).forEach((view, times) -> since.put(view, times.get(0)));
        List<String> work = Definition.list(setting.apply("change"), word -> word);
        return new Revision(
                Integer.parseInt(setting.apply("revision")),
                Definition.list(setting.apply("earlier"), word -> word),
                Definition.list(setting.apply("layouts"), Integer::valueOf),
                Integer.parseInt(setting.apply("layout")),
                since,
                timesIn(setting.apply("seasonEnds")),
                work.isEmpty()
                        ? null
                        : new Work(
                                work.get(0).equals("committed"),
                                Integer.parseInt(work.get(1)),
                                Boolean.parseBoolean(work.get(2))));
    }

    /** Returns what follows the settings in their stored form. */
    public String text() {
        if (number == 0) {
            return "";
        }
        String stage = work != null && work.committed ? "committed" : "preparing";
        return ";revision=" + number + ";earlier=" + String.join(",", earlier)
                + ";layouts=" + Definition.text(layouts)
                + ";layout=" + layout + setting("totalsSince", totalsSince, Stream::of)
                + setting("seasonEnds", seasonEnds, List::stream)
                + (work == null ? "" : ";change=" + stage + "," + work.otherLayout + "," + work.reorders);
    }

    /** Returns the revision that follows this one of these settings. */
    public Revision next(Definition settings, Work next) {
        Set<String> checksums = new LinkedHashSet<>(earlier);
        checksums.add(Names.checksum(settings.text()));
        return new Revision(number + 1, List.copyOf(checksums), layouts, layout, totalsSince, seasonEnds, next);
    }

    public Revision withLayouts(List<Integer> all, int inUse) {
        return new Revision(number, earlier, all, inUse, totalsSince, seasonEnds, work);
    }

    public Revision withTimes(Map<String, Instant> since, Map<String, List<Instant>> ends) {
        return new Revision(number, earlier, layouts, layout, since, ends, work);
    }

    public Revision withoutWork() {
        return new Revision(number, earlier, layouts, layout, totalsSince, seasonEnds, null);
    }

    /** Returns whether the shards are being copied to those of another layout. */
    public boolean isCopying() {
        return work != null && !work.committed && work.otherLayout != NO_LAYOUT;
    }

    /** Returns the layout whose shards may still have to hand over to the present ones, or {@link #NO_LAYOUT}. */
    public int parentLayout() {
        return work != null && work.committed && work.otherLayout < layout ? work.otherLayout : NO_LAYOUT;
    }

    /** Returns whether every member must be put in order, and sampled too. */
    public boolean ordersAll() {
        return work != null && !work.committed && work.reorders;
    }

    public Map<String, Instant> presentSeasonEnds() {
        return seasonEnds.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        ends -> ends.getValue().get(ends.getValue().size() - 1)));
    }

    private static <T> String setting(String name, Map<String, T> values, Function<T, Stream<Instant>> times) {
        return values.isEmpty()
                ? ""
                : ";" + name + "="
                        + new TreeMap<>(values)
                                .entrySet().stream()
                                        .flatMap(entry -> times.apply(entry.getValue())
                                                .map(time -> Names.escape(entry.getKey()) + "@" + time))
                                        .collect(Collectors.joining(","));
    }

    private static Map<String, List<Instant>> timesIn(String text) {
        return Definition.list(text, item -> item.split("@", 2)).stream()
                .collect(Collectors.groupingBy(
                        item -> Names.unescape(item[0]),
                        Collectors.mapping(item -> Instant.parse(item[1]), Collectors.toList())));
    }
}
