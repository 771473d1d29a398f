package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Rule;
import io.leaderboard.internal.value.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rules for each known type. An ignored type has none. The partitionings are those of the rules from text. */
public record RuleBook(Map<String, List<Rule>> byType, Map<Partitioning.Kind, Partitioning> partitionings) {
    public static final RuleBook EMPTY = new RuleBook(Map.of(), Map.of());

    public RuleBook plus(RuleBook other) {
        Map<String, List<Rule>> all = new HashMap<>(byType);
        other.byType.forEach((type, rules) -> all.merge(
                type,
                rules,
                (first, second) ->
                        Stream.concat(first.stream(), second.stream()).toList()));
        Map<Partitioning.Kind, Partitioning> kinds = new HashMap<>(partitionings);
        kinds.putAll(other.partitionings);
        return new RuleBook(all, kinds);
    }

    /** A rule without a name takes its partition from the action alone, so a value could spell a named rule's partition. */
    void checkPartitions(Action action) {
        if (partitionings.size() < 2) {
            return;
        }
        for (Rule rule : byType.getOrDefault(action.type(), List.of())) {
            Partitioning own = rule instanceof Term term ? term.head().partitioning() : null;
            if (own != null && own.kind().name() == null) {
                String partition = own.partitionOf(action);
                for (Partitioning other : partitionings.values()) {
                    if (other.kind().board().equals(own.kind().board()) && other.claims(partition)) {
                        throw new IllegalArgumentException(own + " gives the partition " + Limits.quote(partition)
                                + ", which belongs to " + other + "; give both rules a name");
                    }
                }
            }
        }
    }
}
