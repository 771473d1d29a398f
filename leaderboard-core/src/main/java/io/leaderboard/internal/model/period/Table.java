package io.leaderboard.internal.model.period;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One ranking inside a shard: a period of one of the board's views.
 *
 * @param name unique in the shard, and safe in a key
 * @param order rises from period to period of a view; the table is closed once the view's floor is above it
 * @param window set for a rolling window
 */
public record Table(
        String name, String view, long order, @Nullable Window window, Role role) {
    /** The order of a period without a start. These constants are exact as doubles. */
    public static final long ALL_TIME_ORDER = -(1L << 50);

    /** The floor of a view that has closed nothing. */
    public static final long NO_FLOOR = -(1L << 51);

    private static final long LAPSED = -(1L << 52);
    private static final long REOPENED = 1L << 50;
    private static final char STAGED = '~';

    /** What a write does to a table that is its target. A table has the role {@code RANKING} unless it is such a target, or must not be read from a replica. */
    public enum Role {
        RANKING,
        /** It is read for a handler, an archive or a copy, which cannot take back what they were given. */
        READ_FROM_PRIMARY,
        /** It moves by as much as the member's score in the write's first target does. */
        TOTAL,
        /** It counts the member's submissions, and ranks nobody. It is the last target. */
        ATTEMPTS
    }

    /**
     * The steps of a rolling window. Each step is identified by its start in epoch seconds.
     *
     * @param oldest the first step that is still in the window
     * @param step the step that a write goes to
     */
    public record Window(long oldest, long step) {}

    public Table(String name, String view, long order, @Nullable Window window) {
        this(name, view, order, window, Role.RANKING);
    }

    public Table as(Role other) {
        return new Table(name, view, order, window, other);
    }

    /** Returns a copy that every shard treats as closed, whatever the shard's floor is. */
    public Table lapsed() {
        return new Table(name, view, LAPSED, window, role);
    }

    /** Returns a copy that every shard treats as open, for restoring a closed table. It keeps all members in order. */
    public Table reopened() {
        return new Table(name, view, REOPENED, window);
    }

    public boolean isReopened() {
        return order == REOPENED;
    }

    /** Returns this window's table for a write to a step. */
    Table forStep(long step) {
        return new Table(name, view, order, new Window(requireNonNull(window).oldest(), step));
    }

    /** Returns the table in which this table's replacement is built. */
    public Table staged(String token) {
        return new Table(name + STAGED + token, view, order, null);
    }

    /** Returns the name of the table that a staged one is to replace, or else the name itself. */
    public static String liveName(String name) {
        int mark = name.indexOf(STAGED);
        return mark < 0 ? name : name.substring(0, mark);
    }
}
