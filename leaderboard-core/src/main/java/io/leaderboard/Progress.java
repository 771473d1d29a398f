package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.value.JsonShape;

/** How far a copy, a verification, an import or a change has come. Immutable. An erasure counts partitions instead of members. */
public interface Progress {
    /**
     * Returns the members read from the source so far.
     *
     * <p>An import starts its set again if Redis restarts or fails over, and this count then goes back to 0. Redis may return a member
     * twice.
     */
    long done();

    /** Returns the members that the source had at the start. */
    long total();

    /** Returns how many of those read were left as the target had them, or are banned there. */
    long skipped();

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("done", done())
                .with("total", total())
                .with("skipped", skipped())
                .toMap();
    }
}
