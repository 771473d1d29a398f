package io.leaderboard;

/** Where a page came from, and so how old it can be. {@link RankPage#asOf()} gives the time. */
public enum Freshness {
    /** Read off the board for this call. */
    LIVE,
    /** From a snapshot that is within its lifetime, or from a mirror that is within a second of the store. */
    FRESH,
    /** From a snapshot past its lifetime, because the next one is being built or the store cannot be reached; from a mirror that has fallen behind; from teams that no instance follows; or from a rolling window that still holds an expired step, if a cache or a user that may not write reads it. */
    STALE,
    /** From the fallback ranking, because the store cannot be reached. */
    FALLBACK,
    /** An empty stand-in, because nothing could be read. It does not mean that the board is empty. */
    UNAVAILABLE
}
