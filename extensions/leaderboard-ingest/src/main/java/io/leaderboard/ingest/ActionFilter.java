package io.leaderboard.ingest;

import java.util.Optional;

/** A fraud check ahead of scoring. Called concurrently, and again for an action that is delivered again. */
@FunctionalInterface
public interface ActionFilter {
    /** Returns the reason to drop the action, or nothing to let it pass. */
    Optional<String> objection(Action action);
}
