package io.leaderboard.redis.internal.script;

import io.leaderboard.Aggregation;
import io.leaderboard.internal.model.ExactCodec;
import io.leaderboard.internal.model.ExactTop;
import io.leaderboard.internal.model.PackedCodec;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Shard;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The keys, the encoding and the scripts of a board's tables. They are chosen once for each set of rules. */
public final class TableFormat {
    private record Variant(Template template, Set<Feature> features, ScoreCodec codec) {}

    private static final int MAX_REMEMBERED = 512;
    private static final Map<Rules, TableFormat> BY_RULES = new ConcurrentHashMap<>();
    private static final Map<Variant, Script> SCRIPTS = new ConcurrentHashMap<>();

    private final Rules rules;
    private final EncodingFormat encoding;
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private final List<String> plainKeys;
    private final List<String> windowKeys;

    private TableFormat(Rules rules) {
        this.rules = rules;
        ScoreCodec codec = rules.codec();
        encoding = codec instanceof ExactCodec exact
                ? new EncodingFormat.Exact(exact)
                : new EncodingFormat.Packed((PackedCodec) codec);
        features.add(codec.needsIndex() ? Feature.EXACT : Feature.PACKED);
        Map.of(
                        Feature.ONE_COLUMN,
                        codec.columns() == 1,
                        Feature.DECAY,
                        rules.decays(),
                        Feature.BEST,
                        rules.aggregation() == Aggregation.BEST,
                        Feature.LATEST,
                        rules.aggregation() == Aggregation.LATEST,
                        Feature.TOP,
                        rules.exactTop() != null,
                        Feature.DENSE,
                        rules.dense(),
                        Feature.METADATA,
                        rules.metadata(),
                        Feature.CAP,
                        rules.cap() > 0,
                        Feature.TRACKED,
                        rules.tracked())
                .forEach((feature, has) -> features.addAll(has ? Set.of(feature) : Set.of()));
        windowKeys = Stream.of(
                        "ranks",
                        keyIf(Feature.EXACT, "index"),
                        keyIf(Feature.TOP, "sample"),
                        keyIf(Feature.DENSE, "scores"),
                        "steps",
                        "due",
                        keyIf(Feature.METADATA, "metadata"))
                .filter(key -> !key.isEmpty())
                .toList();
        plainKeys = windowKeys.stream()
                .filter(key -> !key.equals("steps") && !key.equals("due"))
                .toList();
    }

    public static TableFormat of(Shard shard) {
        return of(shard.rules());
    }

    static TableFormat of(Rules rules) {
        return remembered(BY_RULES, rules, TableFormat::new);
    }

    /** An application can make boards of new kinds for ever, so the maps start again when they are full. */
    private static <K, V> V remembered(Map<K, V> all, K key, Function<K, V> making) {
        V known = all.get(key);
        if (known != null) {
            return known;
        }
        if (all.size() >= MAX_REMEMBERED) {
            all.clear();
        }
        return all.computeIfAbsent(key, making);
    }

    public EncodingFormat encoding() {
        return encoding;
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** Returns the keys of a table, in the order that the scripts take them. */
    public List<byte[]> keys(Keys.OfShard shard, Table table) {
        List<byte[]> keys = new ArrayList<>(plainKeys.size());
        for (String part : table.role() == Table.Role.ATTEMPTS
                ? List.of("counts")
                : table.window() == null ? plainKeys : windowKeys) {
            keys.add(shard.partOf(table.name(), part));
        }
        return keys;
    }

    /** Returns how many members these tables keep on a shard, or keep in order; or 0 for all. */
    public long limit(List<Table> tables) {
        ExactTop top = rules.exactTop();
        return top == null ? rules.cap() : tables.stream().anyMatch(Table::isReopened) ? 0 : top.most();
    }

    /** Returns the features of the board and of these tables, for the caller to add to. */
    public Set<Feature> featuresFor(List<Table> tables) {
        Set<Feature> all = EnumSet.copyOf(features);
        for (Table table : tables) {
            if (table.window() != null) {
                all.add(Feature.WINDOW);
            } else if (table.role() == Table.Role.TOTAL || table.role() == Table.Role.ATTEMPTS) {
                all.add(table.role() == Table.Role.TOTAL ? Feature.TOTALS : Feature.ATTEMPTS);
            }
        }
        return all;
    }

    /** The caller must not change the features afterwards. */
    public Script script(Template template, Set<Feature> all) {
        return remembered(
                SCRIPTS,
                new Variant(template, all, rules.codec()),
                variant -> template.script(all, Codes.forScripts(variant.codec, encoding)));
    }

    public static Script script(Template template, Shard shard, Table table) {
        TableFormat format = of(shard);
        return format.script(template, format.featuresFor(List.of(table)));
    }

    /** Returns a script that works on no table. */
    public static Script script(Template template, Shard shard) {
        TableFormat format = of(shard);
        return format.script(template, format.featuresFor(List.of()));
    }

    private String keyIf(Feature feature, String key) {
        return has(feature) ? key : "";
    }
}
