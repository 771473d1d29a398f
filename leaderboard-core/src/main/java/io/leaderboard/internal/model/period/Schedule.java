package io.leaderboard.internal.model.period;

import java.time.Instant;
import java.util.Optional;

/** The rule that divides time into periods. Its {@code toString} is its stored form. */
public interface Schedule {
    /** Returns the word with which the names of this schedule's tables begin. */
    String kind();

    Span spanAt(Instant time);

    /** Returns the period with this id, unless it is a season that this schedule does not know. */
    Optional<Span> named(String id);
}
