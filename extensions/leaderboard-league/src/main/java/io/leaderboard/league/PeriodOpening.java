package io.leaderboard.league;

import io.leaderboard.BoardPeriod;
import io.leaderboard.internal.maintenance.LeagueBoard;
import io.leaderboard.league.internal.Cohorts;
import io.leaderboard.league.internal.LeagueCalendar;
import io.leaderboard.league.internal.LeagueLosses;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;

/**
 * Closes the earlier periods before anyone's tier is worked out from them. Each instance does that once a period. After a
 * loss they stay open, so that their scores can be repaired.
 */
final class PeriodOpening {
    private final Cohorts cohorts;
    private final LeagueLosses losses;
    private final Predicate<BoardPeriod> finishArrivals;
    private final Lock lock = new ReentrantLock();
    // The last period that members may join, and the last whose earlier periods are known to be final.
    private volatile Instant listed = Instant.MIN;
    private volatile Instant opened = Instant.MIN;
    // The backups and copies that the league was known to be filled from.
    private volatile Map<String, String> sources = Map.of();

    /** @param finishArrivals seats those who still arrive in a closed period, and tells whether its cohorts are final */
    PeriodOpening(Cohorts cohorts, LeagueLosses losses, Predicate<BoardPeriod> finishArrivals) {
        this.cohorts = cohorts;
        this.losses = losses;
        this.finishArrivals = finishArrivals;
    }

    /** Returns whether the periods before the current one are final. */
    boolean open(BoardPeriod current) {
        Instant start = LeagueCalendar.startOf(current);
        boolean held = losses.areKnown() && losses.areRecorded();
        if (held) {
            opened = Instant.MIN;
        }
        if (start.equals(opened)) {
            return true;
        }
        held = held || !cohorts.plans().withFailedCheck().isEmpty();
        if (held && start.equals(listed)) {
            return false;
        }
        lock.lock();
        try {
            if (!opened.equals(start)) {
                cohorts.board().clockCheck().fault().ifPresent(fault -> {
                    throw fault;
                });
                cohorts.rules().repair();
                cohorts.plans().list(current);
                listed = start;
                if (!held && !isBeingFilled() && !losses.areFound() && closeBefore(current)) {
                    opened = start;
                }
            }
            return opened.equals(start);
        } finally {
            lock.unlock();
        }
    }

    private boolean closeBefore(BoardPeriod current) {
        BoardPeriod previous = cohorts.plans().calendar().before(current).orElse(null);
        if (previous == null) {
            return true;
        }
        // The period's own close would give it to handlers that were added after its end.
        new LeagueBoard(cohorts.board()).closeEnded(previous.start());
        if (previous.size() > 0) {
            // Members move by its rules from now on, and the store may have lost their record.
            cohorts.rules().fix(previous);
        }
        return finishArrivals.test(previous);
    }

    /** A restore leaves members waiting in earlier periods, which this instance may have taken for final. */
    boolean wasFilledAnew() {
        Map<String, String> stored = new LeagueBoard(cohorts.board()).sources();
        if (stored.equals(sources)) {
            return false;
        }
        opened = Instant.MIN;
        sources = stored;
        return true;
    }

    /** A restore or a copy replaces cohorts and tiers. */
    boolean isBeingFilled() {
        return new LeagueBoard(cohorts.board()).isBeingFilled();
    }
}
