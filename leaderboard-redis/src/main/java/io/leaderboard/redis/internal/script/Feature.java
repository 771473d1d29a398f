package io.leaderboard.redis.internal.script;

/** What a script is made for. The Lua files ask for these by name. */
public enum Feature {
    // A board's rules choose these.
    EXACT,
    PACKED,
    ONE_COLUMN,
    DECAY,
    BEST,
    LATEST,
    TOP,
    DENSE,
    METADATA,
    CAP,
    TRACKED,
    // The tables of a call choose these.
    WINDOW,
    TOTALS,
    ATTEMPTS,
    /** The table is a closed one that is being filled again. */
    FINAL,
    // A batch's writes choose these.
    EVENTS,
    LOG,
    CORRECTION,
    /** Some of them get an entry in their member's log, or seal it. */
    SUBMISSIONS,
    // A read's queries choose these.
    MEMBER,
    POSITION,
    RANGE,
    TIES
}
