package io.leaderboard.league;

import io.leaderboard.BoardPeriod;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Outcome;
import io.leaderboard.StoreException;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.league.internal.Arrivals;
import io.leaderboard.league.internal.Arrivals.Arrival;
import io.leaderboard.league.internal.Cohorts;
import io.leaderboard.league.internal.LeagueCalendar;
import io.leaderboard.league.internal.LeagueErasing;
import io.leaderboard.league.internal.LeagueLosses;
import io.leaderboard.league.internal.MemberTiers;
import io.leaderboard.league.internal.PeriodRules;
import io.leaderboard.league.internal.SeatPlans;
import io.leaderboard.league.internal.TierRecord;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Gives a seat to each member who has a score in a period, and to nobody else. While a loss leaves the moves of an earlier
 * period open, members score without a seat, and get it once their tier is certain.
 */
final class Seating {
    private final Cohorts cohorts;
    private final SeatPlans plans;
    private final LeagueCalendar calendar;
    private final MemberTiers tiers;
    private final TierMoves moves;
    private final Arrivals arrivals;
    private final LeagueLosses losses;
    private final PeriodOpening opening;

    Seating(TierMoves moves) {
        this.moves = moves;
        cohorts = moves.cohorts();
        tiers = moves.tiers();
        losses = moves.losses();
        plans = cohorts.plans();
        calendar = plans.calendar();
        arrivals = new Arrivals(cohorts.board());
        opening = new PeriodOpening(cohorts, losses, this::finishArrivals);
    }

    /** The write must go to the period of this time. An ended period takes writes only while a loss is being repaired. */
    SubmitResult write(String member, Instant time, Function<BoardPeriod, SubmitResult> write) {
        BoardPeriod period = calendar.at(time);
        if (cohorts.seatOf(member, period).isPresent()) {
            SubmitResult result = write.apply(period);
            // A member with a seat but no score may be one that an erasure is taking off its seat.
            if (result.previousScore().isEmpty() && result.score().isPresent()) {
                afterWrite(() -> seatScorer(member, time, period, openFor(period)));
            }
            return result;
        }
        boolean isOpen = openFor(period);
        Arrival arrival = arrivals.add(member, period);
        SubmitResult result = write.apply(period);
        afterWrite(() -> {
            if (needsSeat(result, period)) {
                seatScorer(member, time, period, isOpen);
            }
            arrivals.remove(arrival);
        });
        return result;
    }

    /** A period that had begun before a loss goes on seating, because the loss keeps no earlier one open. */
    private boolean openFor(BoardPeriod period) {
        return opening.open(calendar.current()) || losses.cameAfter(period.start());
    }

    /** The write may have learned that a season's end has moved, and gone to another period than was expected. */
    private void seatScorer(String member, Instant time, BoardPeriod expected, boolean isOpen) {
        BoardPeriod actual = calendar.at(time);
        if (actual.id().equals(expected.id())) {
            joinOrWait(member, expected, isOpen);
            return;
        }
        for (BoardPeriod period : List.of(expected, actual)) {
            if (hasScore(member, period)) {
                joinOrWait(member, period, openFor(period));
            }
        }
    }

    private void joinOrWait(String member, BoardPeriod period, boolean isOpen) {
        if (!isOpen || (opening.wasFilledAnew() && !openFor(period)) || !join(member, period)) {
            arrivals.addWaiting(member, period);
        }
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
    String tierOf(String member) {
        BoardPeriod period = calendar.current();
        boolean isOpen = opening.open(period);
        TierRecord last = tiers.find(member).orElse(null);
        int tier = (isOpen || (last != null && !last.awaitsMove())
                        ? moves.tierIn(period, member, last)
                        : OptionalInt.empty())
                .orElse(last == null ? 0 : last.tier());
        List<String> names = cohorts.rules().of(period).tiers();
        return names.get(Math.min(tier, names.size() - 1));
    }

    /** A member may still wait for its seat in an earlier period after a loss, and would get it in the new tier. */
    void setTier(String member, String tier) {
        BoardPeriod period = calendar.current();
        List<String> names = cohorts.rules().of(period).tiers();
        if (!names.contains(tier)) {
            throw new IllegalArgumentException("'" + plans.scores().name() + "' has the tiers " + names + " in period "
                    + period.id() + ", but not '" + tier + "'");
        }
        opening.wasFilledAnew();
        if (opening.isBeingFilled() || losses.areFound() || !opening.open(period)) {
            throw new LeaderboardException("no tier of '" + plans.scores().name()
                    + "' can be set while it is being filled or has lost data."
                    + " Finish the restore or the copy, and call housekeeping().forgetLostShards()");
        }
        moves.set(period, member, names.indexOf(tier));
    }

    /** Seats those who wait in the current period. A member without a score waits on, because it may be reinstated. */
    void seatWaiting() {
        plans.withFailedCheck()
                .forEach(failed ->
                        new SeatCheck(cohorts, tiers, failed, cohorts.rules().of(failed)).run());
        BoardPeriod period = calendar.current();
        Iterator<Arrival> waiting = arrivals.in(LeagueCalendar.startOf(period))
                .filter(Arrival::isWaiting)
                .iterator();
        if (waiting.hasNext() && opening.open(period)) {
            waiting.forEachRemaining(arrival -> {
                if (hasScore(arrival.member(), period) && join(arrival.member(), period)) {
                    arrivals.remove(arrival);
                }
            });
        }
    }

    /** Finishes the calls that were under way in a closed period or before it. Returns whether its cohorts are now final. */
    boolean finishArrivals(BoardPeriod closed) {
        return arrivals.periods().stream()
                .filter(start -> !start.isAfter(closed.start()))
                .allMatch(start -> arrivals.in(start).allMatch(this::finish));
    }

    private boolean finish(Arrival arrival) {
        BoardPeriod period = calendar.startingAt(arrival.period()).orElse(null);
        if (period != null && hasScore(arrival.member(), period) && !join(arrival.member(), period)) {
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
        if (opening.isBeingFilled()) {
            return false;
        }
        OptionalInt certain = moves.tierIn(period, member, tiers.find(member).orElse(null));
        if (certain.isEmpty()) {
            return false;
        }
        PeriodRules rules = cohorts.rules().fix(period);
        // The store may have lost the rules that added the member's tier.
        int tier = Math.min(certain.getAsInt(), rules.ladder().tiers().size() - 1);
        boolean hadTier = moves.storeJoining(period, member, tier);
        Futures.await(plans.seats().take(plans.plan(period), member, tier, rules.seatsPerCohort()));
        if (!hasScore(member, period)) {
            new LeagueErasing(plans, tiers.board()).undoJoinIfErased(member, hadTier);
        }
        return true;
    }

    private static boolean hasScore(String member, BoardPeriod period) {
        return period.among(List.of(member)).size() > 0;
    }
}
