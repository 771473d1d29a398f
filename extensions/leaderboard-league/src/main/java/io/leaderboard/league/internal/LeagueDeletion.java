package io.leaderboard.league.internal;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Leaderboard;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.LastSettlement;
import java.util.Optional;
import java.util.Set;

/** Deletes a league. Its board of tiers may be missing. */
public record LeagueDeletion(SeatPlans seats, Optional<Leaderboard> tiers) {
    /** The handlers need the seats, so they run first. The board of scores goes last, and takes the seats with it. */
    public void run() {
        Leaderboard scores = seats.scores();
        LastSettlement settlement = new LastSettlement(
                seats.board().root(), BoardHandle.behind(scores).housekeeping().handles(), Set.of(MemberTiers.HANDLER));
        if (Futures.await(settlement.isNeeded(), false)) {
            settlement.run();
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
