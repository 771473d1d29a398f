package io.leaderboard.ingest;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.Submission;
import io.leaderboard.ingest.internal.Numbers;
import io.leaderboard.internal.value.JsonShape;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that a user did, such as a like or a gift. Immutable: the methods that take a value return copies. The type,
 * the member, the id and the actor are each 1 to 256 bytes of valid Unicode.
 *
 * <pre>{@code
 * Action.of("GIFT", "ann").id("order-17").actor("bob").amount(99).at(paidAt).attribute("room", "42")
 * }</pre>
 */
public final class Action {
    private final String type;
    private final String member;
    private final @Nullable String id;
    private final @Nullable String actor;
    private final BigDecimal amount;
    private final @Nullable Instant time;
    private final Map<String, String> attributes;

    private Action(
            String type,
            String member,
            @Nullable String id,
            @Nullable String actor,
            BigDecimal amount,
            @Nullable Instant time,
            Map<String, String> attributes) {
        this.type = type;
        this.member = member;
        this.id = id;
        this.actor = actor;
        this.amount = amount;
        this.time = time;
        this.attributes = attributes;
    }

    /** Returns an action of amount 1 that scores for a member. */
    public static Action of(String type, String member) {
        return new Action(
                Limits.checkText("an action's type", type),
                Limits.checkText("a member id", member),
                null,
                null,
                BigDecimal.ONE,
                null,
                Map.of());
    }

    /** Returns a copy with an id, which makes it safe to send again; see {@link Submission#id(String)}. */
    public Action id(String id) {
        return new Action(type, member, Limits.checkText("an action's id", id), actor, amount, time, attributes);
    }

    /** Returns the id, if it has one. */
    public Optional<String> id() {
        return Optional.ofNullable(id);
    }

    /** Returns a copy that this user did. */
    public Action actor(String actor) {
        return new Action(type, member, id, Limits.checkText("an actor", actor), amount, time, attributes);
    }

    /** Returns who did it: by default the member. */
    public String actor() {
        return actor == null ? member : actor;
    }

    /** Returns a copy with this amount. */
    public Action amount(long amount) {
        return amount(BigDecimal.valueOf(amount));
    }

    /** Returns a copy with this amount, of at most 40 digits on either side of the point. */
    public Action amount(BigDecimal amount) {
        return new Action(type, member, id, actor, Numbers.check("an amount", amount), time, attributes);
    }

    /** Returns the number of diamonds, the price or the like: by default 1. */
    public BigDecimal amount() {
        return amount;
    }

    /** Returns a copy that happened at this time, in the years 1678 to 2261. The time chooses periods and a rate limit's window. */
    public Action at(Instant time) {
        return new Action(
                type,
                member,
                id,
                actor,
                amount,
                Limits.checkYears("an action's time", requireNonNull(time, "time")),
                attributes);
    }

    /** Returns the action's own time, if it has one. */
    public Optional<Instant> time() {
        return Optional.ofNullable(time);
    }

    /** Returns a copy with one more attribute, or with a new value for it. The attribute {@code metadata} becomes the
     * metadata of the action's scores, on boards that keep it.
     */
    public Action attribute(String name, String value) {
        return attributes(Map.of(name, value));
    }

    /** Returns an attribute's value. */
    public Optional<String> attribute(String name) {
        return Optional.ofNullable(attributes.get(name));
    }

    /** Returns a copy with these attributes added. */
    public Action attributes(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(attributes);
        all.putAll(more);
        return new Action(type, member, id, actor, amount, time, Map.copyOf(all));
    }

    /** Returns the free attributes, such as a room or an address. */
    public Map<String, String> attributes() {
        return attributes;
    }

    /** Returns the type, which chooses the rules. Case matters. */
    public String type() {
        return type;
    }

    /** Returns the member that it scores for. */
    public String member() {
        return member;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Action that
                && type.equals(that.type)
                && member.equals(that.member)
                && Objects.equals(id, that.id)
                && actor().equals(that.actor())
                && amount.compareTo(that.amount) == 0
                && Objects.equals(time, that.time)
                && attributes.equals(that.attributes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, member, id, actor(), time, attributes);
    }

    /** Leaves the attributes out, since they may be personal. */
    @Override
    public String toString() {
        return type + " × " + amount.toPlainString() + " for " + member + " by " + actor()
                + (id == null ? "" : " id " + id);
    }

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("type", type())
                .with("member", member())
                .with("id", id())
                .with("actor", actor())
                .with("amount", amount())
                .with("time", time())
                .with("attributes", attributes())
                .toMap();
    }
}
