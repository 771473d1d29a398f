package io.leaderboard.league.internal;

import java.time.Instant;

/**
 * A member's tier in the last period that it joined, or after that period. Of two records, the one with the later period holds,
 * and then the one with the higher step.
 *
 * @param step 0 once the member has joined, 1 once the period's move is included, and 2 if an operator has set the tier. Each
 *     setting starts these three again, from 3, 6 and so on, so that it beats what was worked out without it
 */
public record TierRecord(Instant period, long step, int tier) {
    private static final int STEPS = 3;
    private static final int JOINED = 0;
    private static final int SET = 2;

    public static TierRecord joined(Instant period, int tier) {
        return new TierRecord(period, JOINED, tier);
    }

    public static TierRecord set(Instant period, int tier) {
        return new TierRecord(period, SET, tier);
    }

    /** Returns whether the period's move has yet to be added. */
    public boolean awaitsMove() {
        return step % STEPS == JOINED;
    }

    public boolean isSet() {
        return step % STEPS == SET;
    }

    /** Returns whether an operator has set the tier in this period, so that it may differ from that of the member's seat. */
    public boolean wasSetIn(Instant start) {
        return step >= SET && period.equals(start);
    }

    /** Returns the record of a member who joins in the tier that was set. */
    public TierRecord thenJoined() {
        return new TierRecord(period, step + 1, tier);
    }

    /** A setting that came too late for the member's seat takes the place of the move. */
    public TierRecord thenMoved(int seatTier, int nextTier) {
        return new TierRecord(period, step + 1, step > SET && tier != seatTier ? tier : nextTier);
    }

    /** Returns a setting that beats this record, even if this instance's clock is still in an earlier period. */
    public TierRecord thenSet(Instant current, int newTier) {
        return period.isBefore(current)
                ? set(current, newTier)
                : new TierRecord(period, (step + 1) / STEPS * STEPS + SET, newTier);
    }
}
