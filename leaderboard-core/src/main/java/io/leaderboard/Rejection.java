package io.leaderboard;

/** Why a submission was refused. Later versions may add reasons. */
public enum Rejection {
    /** The member is banned. */
    BANNED,
    /** The value, or the sum it would make, does not fit the board's {@link ScoreEncoding}. */
    SCORE_OUT_OF_RANGE,
    /** The time is outside the years that the board's {@link ScoreEncoding} holds. */
    TIME_OUT_OF_RANGE,
    /**
     * The time is further ahead of the board's clock than {@link LeaderboardBuilder#futureTolerance} allows, or than one
     * more length of a rolling window.
     */
    TIME_IN_FUTURE,
    /** One of the periods that the time falls in is closed. No view has taken the write. */
    PERIOD_CLOSED,
    /** No view keeps a ranking for the time: it is between seasons, behind the window, or past the retention. */
    OUTSIDE_PERIODS,

    /** The member has used all its {@link LeaderboardBuilder#maxAttempts attempts} in the period of the time. */
    NO_ATTEMPTS_LEFT,
    /** The member is {@link Leaderboard#suspend suspended}. */
    SUSPENDED
}
