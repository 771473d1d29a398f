package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.Action;
import io.leaderboard.internal.value.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a rule chooses its partition: {@code board[attribute, other] as name}. */
public record Partitioning(Kind kind, List<String> attributes) {
    /** A board's partitions of one name, or those without a name. Only one list of attributes may fill them. */
    record Kind(String board, @Nullable String name) {}

    public static String join(Stream<String> parts) {
        return Limits.checkText(
                "a partition's name",
                parts.map(part -> escape(Limits.checkText("a part of a partition's name", part)))
                        .collect(Collectors.joining(":")));
    }

    /** Leaves all other characters alone, so that names stay readable and short in every script. */
    private static String escape(String part) {
        return part.replace("%", "%25").replace(":", "%3A");
    }

    String partitionOf(Action action) {
        List<String> parts = new ArrayList<>();
        if (kind.name() != null) {
            parts.add(kind.name());
        }
        for (String attribute : attributes) {
            parts.add(action.attribute(attribute)
                    .filter(value -> !value.isEmpty())
                    .orElseThrow(() -> new IllegalArgumentException("the action has no attribute '" + attribute
                            + "', which names its partition of '" + kind.board() + "'")));
        }
        return parts.size() == 1 ? parts.get(0) : join(parts.stream());
    }

    /** Returns whether this has a name, and some values could give the partition. */
    boolean claims(String partition) {
        return kind.name() != null
                && partition.startsWith(escape(kind.name()) + ":")
                && partition.chars().filter(sign -> sign == ':').count() == attributes.size();
    }

    @Override
    public String toString() {
        return kind.board() + attributes + (kind.name() == null ? "" : " as " + kind.name());
    }
}
