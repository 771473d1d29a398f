package io.leaderboard;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.model.WholeNumbers;
import io.leaderboard.internal.value.JsonShape;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One scoring event. Immutable: {@link #at}, {@link #id(String)} and {@link #metadata(String)} return copies. */
public final class Submission {
    private final String member;
    private final List<BigDecimal> values;
    private final @Nullable Instant time;
    private final @Nullable String id;
    private final String metadata;

    private Submission(
            String member, List<BigDecimal> values, @Nullable Instant time, @Nullable String id, String metadata) {
        this.metadata = metadata;
        this.member = member;
        this.values = values;
        this.time = time;
        this.id = id;
    }

    /**
     * Returns a submission with one whole number for each of the board's columns.
     *
     * @param member 1 to 256 bytes of valid Unicode
     */
    public static Submission of(String member, long... values) {
        return of(member, new WholeNumbers(values));
    }

    /**
     * Returns a submission with one number for each of the board's columns. Nothing is rounded: a board refuses a value
     * with more decimals than it keeps.
     *
     * @param member 1 to 256 bytes of valid Unicode
     */
    public static Submission of(String member, BigDecimal... values) {

        for (BigDecimal value : values) {
            requireNonNull(value, "a submission's value");
        }
        return of(member, List.of(values));
    }

    private static Submission of(String member, List<BigDecimal> values) {
        Limits.checkText("a member id", member);
        Limits.checkRange("the number of values", values.size(), 1, Limits.MAX_COLUMNS);
        return new Submission(member, values, null, null, "");
    }

    /** Returns a copy that happened at this time. Without one, the board's clock gives the time. */
    public Submission at(Instant time) {
        return new Submission(member, values, requireNonNull(time, "time"), id, metadata);
    }

    /**
     * Returns a copy with an event id, which makes it safe to send again: a board counts each id once per member within
     * its {@link LeaderboardBuilder#eventIdRetention}.
     *
     * @param id 1 to 256 bytes of valid Unicode
     */
    public Submission id(String id) {
        Limits.checkText("an event id", id);
        return new Submission(member, values, time, id, metadata);
    }

    /** Returns the event id, if it has one. */
    public Optional<String> id() {
        return Optional.ofNullable(id);
    }

    /**
     * Returns a copy with your own text, such as the car or the id of a replay. The board must {@link
     * LeaderboardBuilder#keepMetadata() keep metadata}.
     *
     * @param text up to 2,048 bytes of valid Unicode. Empty text is the same as none
     */
    public Submission metadata(String text) {
        return new Submission(member, values, time, id, Limits.checkMetadata(text));
    }

    /** Returns the metadata, if it has any. */
    public Optional<String> metadata() {
        return metadata.isEmpty() ? Optional.empty() : Optional.of(metadata);
    }

    /** Returns the member that scores. */
    public String member() {
        return member;
    }

    /** Returns one value for each column. */
    public List<BigDecimal> values() {
        return values;
    }

    /** Returns the event's own time, if it has one. */
    public Optional<Instant> time() {
        return Optional.ofNullable(time);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Submission that
                && member.equals(that.member)
                && values.equals(that.values)
                && Objects.equals(time, that.time)
                && Objects.equals(id, that.id)
                && metadata.equals(that.metadata);
    }

    @Override
    public int hashCode() {
        return Objects.hash(member, values, time, id, metadata);
    }

    @Override
    public String toString() {
        return member + " " + values + (time == null ? "" : " at " + time) + (id == null ? "" : " id " + id);
    }

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("member", member())
                .with("values", values())
                .with("time", time())
                .with("id", id())
                .with("metadata", metadata())
                .toMap();
    }
}
