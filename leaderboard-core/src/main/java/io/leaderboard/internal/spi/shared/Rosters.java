package io.leaderboard.internal.spi.shared;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Sorted maps of any size in which several records change together. Each holds the memberships of one set of teams. Names, keys and
 * values are printable ASCII without spaces, and a name has no braces.
 */
public interface Rosters {
    /** The prefix of the keys that hold the version of each writer's last change, in a store that can lose data. */
    String WRITERS = "w/";

    /** How far a writer's record must be behind the roster's version before it may be removed. Versions are microseconds there. */
    long WRITER_LIFETIME = 24 * 3_600_000_000L;

    /**
     * What a caller knows of a roster. A roster that does not exist has the version 0.
     *
     * @param written the version after this writer's last change, or 0
     */
    record Seen(String writer, long version, long written) {}

    enum Status {
        DONE,
        /** The roster lacks what the caller has seen. */
        BEHIND,
        /** A record is not as expected. */
        CHANGED,
        /** A prefix has more records than allowed. */
        FULL
    }

    record Reply(Status status, long version, List<Map.Entry<String, String>> records) {}

    /** A condition of a change, or a part of it. */
    record Edit(Kind kind, String key, String value) {
        public enum Kind {
            /** The key must have the value, or none if that is empty. */
            EXPECT,
            /** The key is a prefix, and the value says how many records it may have before the change. */
            LIMIT,
            PUT,
            /** Removes the record if it has this value. */
            REMOVE
        }
    }

    /**
     * Returns, in order, the first records from a key on that have one of some prefixes.
     *
     * @param prefixes up to 1,000, sorted. One that ends in a space is a whole key
     */
    CompletableFuture<Reply> read(String roster, Seen seen, List<String> prefixes, String from, int limit);

    /**
     * Checks the conditions in order, and then makes all of the change or none. It gives the roster a higher version.
     *
     * @param grows whether a full server should refuse it
     */
    CompletableFuture<Reply> change(String roster, Seen seen, List<Edit> edits, boolean grows);

    CompletableFuture<Void> drop(String roster);
}
