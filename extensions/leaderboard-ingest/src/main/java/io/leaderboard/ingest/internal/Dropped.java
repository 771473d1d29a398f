package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Drop;
import java.util.Optional;

/** A drop. */
public record Dropped(Optional<Action> action, Drop.Reason reason, String detail) implements Drop {
    @Override
    public String toString() {
        return action.map(known -> known + ": ").orElse("") + reason + " (" + detail + ")";
    }
}
