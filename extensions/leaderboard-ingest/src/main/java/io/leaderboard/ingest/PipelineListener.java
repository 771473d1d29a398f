package io.leaderboard.ingest;

/** Hears what a pipeline does. Methods are called concurrently and should return quickly. What they throw is logged. */
public interface PipelineListener {
    /** An action did not count, as a whole or on one board. */
    default void onDrop(Drop drop) {}

    /** The rule file has changed, and its rules are in force. */
    default void onRulesReloaded() {}

    /** The rule file has become unusable, so the earlier rules stay. The problem names the file, the line and the cause. */
    default void onRulesBroken(String problem) {}
}
