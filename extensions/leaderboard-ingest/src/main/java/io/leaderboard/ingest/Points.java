package io.leaderboard.ingest;

import static java.util.Objects.requireNonNull;

import io.leaderboard.ingest.internal.Numbers;
import io.leaderboard.ingest.internal.Partitioning;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a {@link Rule} gives on one board. Immutable: {@link #in} and {@link #to} return copies. */
public final class Points {
    private final String board;
    private final BigDecimal value;
    private final @Nullable String partition;
    private final @Nullable String member;

    private Points(String board, BigDecimal value, @Nullable String partition, @Nullable String member) {
        this.board = board;
        this.value = value;
        this.partition = partition;
        this.member = member;
    }

    /** Returns points for the action's member, on the pipeline's board of this name. */
    public static Points on(String board, long value) {
        return on(board, BigDecimal.valueOf(value));
    }

    /** As {@link #on(String, long)}. The pipeline rounds the value, after weighting it. */
    public static Points on(String board, BigDecimal value) {
        return new Points(requireNonNull(board, "board"), Numbers.check("points", value), null, null);
    }

    /**
     * Returns the name of a partition that has several parts, for {@link #in} and for reading the partition. The rule {@code
     * hot[region] as area} scores region 7 in {@code partitionName("area", "7")}, which is {@code area:7}.
     *
     * <p>Colons join the parts. Within a part, {@code %} becomes {@code %25} and {@code :} becomes {@code %3A}, so different
     * parts never give the same name.
     *
     * @throws IllegalArgumentException if a part is empty, or the name has more than 256 bytes
     */
    public static String partitionName(String first, String second, String... more) {
        return Partitioning.join(Stream.concat(Stream.of(first, second), Stream.of(more)));
    }

    /**
     * Returns a copy for a partition of the board. If a board has several kinds of partitions, such as categories and regions,
     * keep them apart with {@link #partitionName}.
     */
    public Points in(String partition) {
        return new Points(board, value, Limits.checkText("a partition's name", partition), member);
    }

    /** Returns a copy for another member than the action's, such as its actor. */
    public Points to(String member) {
        return new Points(board, value, partition, Limits.checkText("a member id", member));
    }

    /** Returns the board's name. */
    public String board() {
        return board;
    }

    /** Returns the value before weighting and rounding. */
    public BigDecimal value() {
        return value;
    }

    /** Returns the partition, unless the points are for the board itself. */
    public Optional<String> partition() {
        return Optional.ofNullable(partition);
    }

    /** Returns the member, unless it is the action's. */
    public Optional<String> member() {
        return Optional.ofNullable(member);
    }
}
