package io.leaderboard.ingest;

import java.util.List;

/** Turns an action into points. Called concurrently, and again for an action that is delivered again. */
@FunctionalInterface
public interface Rule {
    /** Returns the action's points: none to ignore it, and at most 254 over all its rules. */
    List<Points> score(Action action);
}
