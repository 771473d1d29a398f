package io.leaderboard.league.internal;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Leaderboard;
import io.leaderboard.internal.facade.BoardHandle;
import java.util.Optional;
import java.util.Set;

/** Deletes a league. Its board of tiers may be missing. */
public record LeagueDeletion(SeatPlans seats, Optional<Leaderboard> tiers) {
    /** The handlers need the seats, so they run first. The board of scores goes last, and takes the seats with it. */
    public void run() {
        Leaderboard scores = seats.scores();
        if (BoardHandle.behind(scores).settleForDeletion(Set.of(MemberTiers.HANDLER))) {
            scores.housekeeping().forgetHandler(MemberTiers.HANDLER);
        }
        try {
            seats.listAgain();
        } catch (BoardDeletedException cutShort) {
            // The earlier call has listed them.
        }
        tiers.ifPresent(Leaderboard::delete);
        scores.delete();
    }
}
