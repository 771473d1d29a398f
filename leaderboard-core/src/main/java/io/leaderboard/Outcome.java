package io.leaderboard;

/** How a submission ended. */
public enum Outcome {
    /** It changed the member's score or tie time, or added the member. */
    APPLIED,
    /** It was accepted and changed neither, such as a score below the member's best. */
    UNCHANGED,
    /** Its event id has been counted for this member already. */
    DUPLICATE,
    /** It was refused and changed nothing; {@link SubmitResult#rejection()} says why. */
    REJECTED,
    /**
     * It did not complete; {@link SubmitResult#failure()} says why and whether it may have applied. Only {@link
     * Leaderboard#submitAll} reports this: a single write throws the failure.
     */
    FAILED
}
