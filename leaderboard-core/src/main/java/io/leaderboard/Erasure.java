package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.value.JsonShape;
import java.util.List;

/** How a call of {@link Leaderboard#erase} ended. Immutable. */
public interface Erasure {
    /** Returns whether the members are gone from everything that the library can reach. */
    default boolean isComplete() {
        return pending().isEmpty();
    }

    /**
     * Returns up to 100 reasons, in words, why the members may still be somewhere. {@link Housekeeping} does the rest once they no longer
     * hold.
     */
    List<String> pending();

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("isComplete", isComplete())
                .with("pending", pending())
                .toMap();
    }
}
