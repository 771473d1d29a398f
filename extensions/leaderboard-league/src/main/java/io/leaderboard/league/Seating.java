package io.leaderboard.league;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.Outcome;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.maintenance.LeagueBoard;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.league.internal.Arrivals;
import io.leaderboard.league.internal.Arrivals.Arrival;
import io.leaderboard.league.internal.LeagueErasing;
import io.leaderboard.league.internal.LeagueLosses;
import io.leaderboard.league.internal.MemberTiers;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Gives a seat to each member who has a score in a period, and to nobody else. While a loss leaves the moves of an earlier
 * period open, members score without a seat, and get it once their tier is certain.
 */
final class Seating {
    private final Cohorts cohorts;
    private final Leaderboard scores;
    private final MemberTiers tiers;
    private final Arrivals arrivals;
    private final LeagueLosses losses;
    private final Lock opening = new ReentrantLock();
    // The last period that members may join, and the last whose earlier periods are known to be final.
    private volatile Instant listed = Instant.MIN;
    private volatile Instant opened = Instant.MIN;
    // The backups and copies that the league was known to be filled from.
    private volatile Map<String, String> sources = Map.of();

    Seating(Cohorts cohorts, MemberTiers tiers) {
        this.cohorts = cohorts;
        this.tiers = tiers;
        scores = cohorts.scores();
        arrivals = new Arrivals(cohorts.board());
        losses = new LeagueLosses(cohorts.plans(), tiers.board());
    }

    /** The submission's time must lie in the period. An ended period takes writes only while a loss is being repaired. */
    SubmitResult submit(Submission submission, BoardPeriod period) {
        String member = submission.member();
        if (cohorts.seatOf(member, period).isPresent()) {
            SubmitResult result = scores.submit(submission);
            // A member with a seat but no score may be one that an erasure is taking off its seat.
            if (result.previousScore().isEmpty() && result.score().isPresent()) {
                afterWrite(() -> joinOrWait(member, period, openFor(period)));
            }
            return result;
        }
        boolean isOpen = openFor(period);
        Arrival arrival = arrivals.add(member, period);
        SubmitResult result = scores.submit(submission);
        afterWrite(() -> {
            if (needsSeat(result, period)) {
                joinOrWait(member, period, isOpen);
            }
            arrivals.remove(arrival);
        });
        return result;
    }

    /** A period that had begun before a loss goes on seating, because the loss keeps no earlier one open. */
    private boolean openFor(BoardPeriod period) {
        return open(scores.currentPeriod()) || losses.cameAfter(period.start());
    }

    private void joinOrWait(String member, BoardPeriod period, boolean isOpen) {
        if (!isOpen || (wasFilledAnew() && !openFor(period)) || !join(member, period)) {
            arrivals.addWaiting(member, period);
        }
    }

    /** A restore leaves members waiting in earlier periods, which this instance may have taken for final. */
    private boolean wasFilledAnew() {
        Map<String, String> stored = Futures.await(
                cohorts.board().registration().records(StoredKind.SOURCES).all());
        if (stored.equals(sources)) {
            return false;
        }
        opened = Instant.MIN;
        sources = stored;
        return true;
    }

    /** A restore or a copy replaces cohorts and tiers. */
    private boolean isBeingFilled() {
        return new LeagueBoard(cohorts.board()).isBeingFilled();
    }

    /** A duplicate may repeat a call that scored and then failed. In an ended period, the closing finishes such a call. */
    private boolean needsSeat(SubmitResult result, BoardPeriod period) {
        return result.outcome() == Outcome.DUPLICATE
                ? result.score().isPresent()
                        && period.end().isAfter(cohorts.board().now())
                : result.outcome() != Outcome.REJECTED;
    }

    /** The caller must not take a failure here for one of a write that changed nothing. */
    private static void afterWrite(Runnable step) {
        try {
            step.run();
        } catch (StoreException e) {
            throw new StoreException(e.reason(), "the member could not be seated: " + e.getMessage(), true, e);
        }
    }

    /** Returns the tier that a member plays in, or would join, in the current period. */
    int tierOf(String member) {
        BoardPeriod period = scores.currentPeriod();
        return (open(period) ? tierIn(period, member) : OptionalInt.empty())
                .orElseGet(() -> tiers.find(member).map(MemberTiers.Entry::tier).orElse(0));
    }

    /** Seats those who wait in the current period. A member without a score waits on, because it may be reinstated. */
    void seatWaiting() {
        cohorts.plans()
                .withFailedCheck()
                .forEach(failed -> new SeatCheck(cohorts, tiers, cohorts.finalPeriodAt(failed.start())).run());
        BoardPeriod period = scores.currentPeriod();
        Iterator<Arrival> waiting =
                arrivals.in(period.start()).filter(Arrival::isWaiting).iterator();
        if (waiting.hasNext() && open(period)) {
            waiting.forEachRemaining(arrival -> {
                if (hasScore(arrival.member(), period) && join(arrival.member(), period)) {
                    arrivals.remove(arrival);
                }
            });
        }
    }

    /** Finishes the calls that were under way in a closed period or before it. Returns whether its cohorts are now final. */
    boolean finishArrivals(BoardPeriod closed) {
        return arrivals.periods().headSet(closed.end()).stream()
                .allMatch(start -> arrivals.in(start).allMatch(this::finish));
    }

    private boolean finish(Arrival arrival) {
        BoardPeriod period = cohorts.finalPeriodAt(arrival.period());
        if (hasScore(arrival.member(), period) && !join(arrival.member(), period)) {
            return false;
        }
        arrivals.remove(arrival);
        return true;
    }

    /**
     * Returns false if the member's tier is not certain. The tier is stored before the seat, so that the next period finds
     * every period in which the member has played.
     */
    private boolean join(String member, BoardPeriod period) {
        OptionalInt certain = isBeingFilled() ? OptionalInt.empty() : tierIn(period, member);
        if (certain.isEmpty()) {
            return false;
        }
        int tier = certain.getAsInt();
        tiers.store(Map.of(member, new MemberTiers.Entry(period.start(), false, tier)));
        cohorts.seat(member, period, tier);
        if (!hasScore(member, period) && !scores.isBanned(member) && !scores.isSuspended(member)) {
            // An erasure has passed since the score was written, and could not know of this seat.
            new LeagueErasing(cohorts.plans(), tiers.board()).clearUnranked(List.of(member));
        }
        return true;
    }

    private static boolean hasScore(String member, BoardPeriod period) {
        return period.among(List.of(member)).size() > 0;
    }

    /** Returns nothing while a loss leaves open how the member's last period has ended. */
    private OptionalInt tierIn(BoardPeriod period, String member) {
        MemberTiers.Entry last = tiers.find(member).orElse(null);
        if (last == null || last.settled() || !last.period().isBefore(period.start())) {
            return OptionalInt.of(last == null ? 0 : last.tier());
        }
        BoardPeriod played = cohorts.finalPeriodAt(last.period());
        if (losses.areRecorded() || !new SeatCheck(cohorts, tiers, played).passes()) {
            return OptionalInt.empty();
        }
        int moved = cohorts.of(member, played)
                .flatMap(cohort -> cohort.ranking().entry(member).map(cohort::nextTier))
                .orElse(last.tier());
        // The cohort may have been purged meanwhile, but then its moves were stored first.
        return OptionalInt.of(tiers.find(member)
                .filter(later -> !later.equals(last))
                .map(MemberTiers.Entry::tier)
                .orElse(moved));
    }

    /**
     * Closes the earlier periods before anyone's tier is worked out from them. Each instance does that once a period.
     * After a loss they stay open, so that their scores can be repaired. Returns whether they are final.
     */
    private boolean open(BoardPeriod period) {
        boolean held = losses.areKnown() && losses.areRecorded();
        if (held) {
            opened = Instant.MIN;
        }
        if (period.start().equals(opened)) {
            return true;
        }
        held = held || !cohorts.plans().withFailedCheck().isEmpty();
        if (held && period.start().equals(listed)) {
            return false;
        }
        opening.lock();
        try {
            if (!opened.equals(period.start())) {
                cohorts.board().clockCheck().fault().ifPresent(fault -> {
                    throw fault;
                });
                cohorts.checkLadder();
                cohorts.plans().list(period);
                listed = period.start();
                if (!held && !isBeingFilled() && !losses.areFound()) {
                    BoardPeriod previous = period.previous().orElseThrow();
                    // The period's own close would give it to handlers that were added after its end.
                    new LeagueBoard(cohorts.board()).closeEnded(previous.start());
                    if (finishArrivals(previous)) {
                        opened = period.start();
                    }
                }
            }
            return opened.equals(period.start());
        } finally {
            opening.unlock();
        }
    }
}
