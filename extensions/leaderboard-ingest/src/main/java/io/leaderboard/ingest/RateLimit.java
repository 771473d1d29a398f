package io.leaderboard.ingest;

import io.leaderboard.Reset;
import io.leaderboard.internal.ingest.RateCounter;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Lets so many actions through for each actor, or each value of an attribute, in a window. Immutable.
 *
 * <p>The counts are in the boards' store, so the limit holds across instances. Windows are fixed, start at the epoch unless a reset gives them, and
 * go by the action's own time, so a backlog is not mistaken for a burst. An action with an id and a time counts once, and gets the
 * same answer when it is delivered again.
 *
 * <p>Pipelines share the counts if they have the same boards and an equal limit. The counts expire one window plus ten minutes after
 * their last use, and counting starts again for an action that arrives later. If a later limit drops an action, the earlier limits
 * have still counted it.
 */
public final class RateLimit {
    private final @Nullable String attribute;
    private final int actions;
    private final Duration window;
    private final @Nullable Reset reset;
    private final Set<String> types;

    private RateLimit(
            @Nullable String attribute, int actions, Duration window, @Nullable Reset reset, Set<String> types) {
        Limits.checkRange("a rate limit's actions", actions, 1, Integer.MAX_VALUE);
        this.attribute = attribute;
        this.actions = actions;
        this.window = reset != null
                ? window
                : Limits.checkRange("a rate limit's window", window, Duration.ofSeconds(1), Duration.ofDays(1));
        this.reset = reset;
        this.types = types;
    }

    /** Returns a limit for each actor, in a window of a second to a day. */
    public static RateLimit perActor(int actions, Duration window) {
        return new RateLimit(null, actions, window, null, Set.of());
    }

    /** Returns a limit for each value of an attribute. Actions without the attribute pass. */
    public static RateLimit perAttribute(String attribute, int actions, Duration window) {
        return new RateLimit(Limits.checkText("a rate limit's attribute", attribute), actions, window, null, Set.of());
    }

    /** Returns a limit for each actor in each period of an hourly, daily, weekly or monthly reset. */
    public static RateLimit perActor(int actions, Reset reset) {
        return new RateLimit(null, actions, lengthOf(reset), reset, Set.of());
    }

    /** As {@link #perAttribute(String, int, Duration)}, in each period of an hourly, daily, weekly or monthly reset. */
    public static RateLimit perAttribute(String attribute, int actions, Reset reset) {
        return new RateLimit(
                Limits.checkText("a rate limit's attribute", attribute), actions, lengthOf(reset), reset, Set.of());
    }

    private static Duration lengthOf(Reset reset) {
        if (!(reset instanceof Reset.Recurring calendar)) {
            throw new IllegalArgumentException(
                    "a rate limit's reset must be hourly, daily, weekly or monthly, but is " + reset);
        }
        return RateCounter.windowOf(calendar);
    }

    /** Returns a copy that counts these types together, and lets the others pass. By default all count. */
    public RateLimit forTypes(String... types) {
        Limits.checkRange("the number of types", types.length, 1, Integer.MAX_VALUE);
        return new RateLimit(attribute, actions, window, reset, Set.copyOf(List.of(types)));
    }

    /** Returns the attribute, unless the limit is for each actor. */
    public Optional<String> attribute() {
        return Optional.ofNullable(attribute);
    }

    /** Returns how many actions pass in a window. */
    public int actions() {
        return actions;
    }

    /** Returns the length of a window. With a reset, it is the usual length of its periods, and 31 days for a month. */
    public Duration window() {
        return window;
    }

    /** Returns the reset whose periods are the windows, if there is one. */
    public Optional<Reset> reset() {
        return Optional.ofNullable(reset);
    }

    /** Returns the types that count, or none if all do. */
    public Set<String> types() {
        return types;
    }

    @Override
    public String toString() {
        return actions + " " + (types.isEmpty() ? "actions" : String.join(" or ", new TreeSet<>(types))) + " in "
                + (reset == null ? window : reset) + " for each "
                + (attribute == null ? "actor" : "'" + attribute + "'");
    }
}
