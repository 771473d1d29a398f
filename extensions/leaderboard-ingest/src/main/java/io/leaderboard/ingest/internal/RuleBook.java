package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rules for each known type. An ignored type has none. */
public record RuleBook(Map<String, List<Rule>> byType) {
    public static final RuleBook EMPTY = new RuleBook(Map.of());

    public RuleBook plus(RuleBook other) {
        Map<String, List<Rule>> all = new HashMap<>(byType);
        other.byType.forEach((type, rules) -> all.merge(
                type,
                rules,
                (first, second) ->
                        Stream.concat(first.stream(), second.stream()).toList()));
        return new RuleBook(all);
    }
}
