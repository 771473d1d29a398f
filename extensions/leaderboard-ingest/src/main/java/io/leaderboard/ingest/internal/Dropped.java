package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Drop;
import java.util.Optional;

/**
 * A drop.
 *
 * @param write names the write that did not count, if the action has others; else it is empty
 */
public record Dropped(Optional<Action> action, Drop.Reason reason, String detail, String write) implements Drop {
    /** The attribute that limits an action to the write that it names. */
    public static final String ONLY = "leaderboard.only";

    @Override
    public String toString() {
        return action.map(known -> known + ": ").orElse("") + reason + " (" + detail + ")";
    }
}
