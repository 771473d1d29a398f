package io.leaderboard.ingest;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.LeaderboardException;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.value.JsonShape;
import java.util.List;
import java.util.Optional;

/** How one action ended. Immutable. */
public interface ActionResult {
    /** Returns the action. */
    Action action();

    /** Returns the end of each write that it led to. */
    List<SubmitResult> writes();

    /** Returns why it did not count, as a whole or on some boards. Empty if all went well. */
    List<Drop> drops();

    /** Returns the failure of a write. Others may have applied, so send the action again only if it has an id. */
    default Optional<LeaderboardException> failure() {
        return writes().stream().flatMap(write -> write.failure().stream()).findFirst();
    }

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("action", action())
                .with("writes", writes())
                .with("drops", drops())
                .with("failure", failure())
                .toMap();
    }
}
