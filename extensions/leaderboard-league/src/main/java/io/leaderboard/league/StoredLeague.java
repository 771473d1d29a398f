package io.leaderboard.league;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Erasure;
import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.maintenance.LeagueBoard;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.league.internal.LeagueDeletion;
import io.leaderboard.league.internal.LeagueErasing;
import io.leaderboard.league.internal.LeagueLosses;
import io.leaderboard.league.internal.MemberTiers;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A league on two boards, one of scores and one of tiers, and the seats of each period. */
final class StoredLeague implements League {
    private static final Duration HOUSEKEEPING_INTERVAL = Duration.ofMinutes(1);

    private final Ladder ladder;
    private final Leaderboard scores;
    private final Cohorts cohorts;
    private final MemberTiers tiers;
    private final Seating seating;

    /** The builders must have manual housekeeping, because the handlers need this league to be complete. */
    StoredLeague(
            Ladder ladder,
            LeaderboardBuilder scores,
            LeaderboardBuilder tiers,
            Map<String, Handler> handlers,
            LeaderboardStore store) {
        this.ladder = ladder;
        scores.onClose(MemberTiers.HANDLER, settlement -> storeTiers(settlement.period()));
        handlers.forEach((name, handler) ->
                scores.onClose(name, settlement -> settle(name, settlement.period(), handler::settle)));
        this.scores = scores.build(store);
        cohorts = new Cohorts(ladder, this.scores);
        cohorts.checkLadder();
        this.tiers = MemberTiers.build(tiers, store);
        seating = new Seating(cohorts, this.tiers);
    }

    League start(boolean housekeeping) {
        if (housekeeping) {
            Board board = cohorts.board();
            String job = board.root().address().leaseName("league") + ":"
                    + board.maintenance().signature();
            board.backend().scheduler().repeat(job, HOUSEKEEPING_INTERVAL, this::keepHouse);
        }
        return this;
    }

    @Override
    public SubmitResult submit(Submission submission) {
        // The time is fixed first, so that the seat and the score are in one period.
        LeagueBoard board = new LeagueBoard(cohorts.board());
        Instant now = cohorts.board().now();
        Instant time = submission.time().filter(own -> own.isBefore(now)).orElseGet(() -> board.stamp(now));
        Submission timed = submission.at(time);
        return board.mayCount(timed) ? seating.submit(timed, scores.periodAt(time)) : scores.submit(timed);
    }

    @Override
    public Optional<Cohort> cohortOf(String member) {
        return cohorts.of(Limits.checkText("a member id", member), scores.currentPeriod())
                .map(cohort -> cohort);
    }

    @Override
    public String tierOf(String member) {
        return ladder.tiers().get(seating.tierOf(member));
    }

    @Override
    public boolean ban(String member) {
        return scores.ban(member);
    }

    @Override
    public boolean unban(String member) {
        return scores.unban(member);
    }

    @Override
    public Erasure erase(Collection<String> members) {
        return new LeagueErasing(cohorts.plans(), tiers.board()).erase(members, ignored -> {});
    }

    @Override
    public Housekeeping housekeeping() {
        return new LeagueHousekeeping(cohorts, tiers.board(), seating);
    }

    @Override
    public void delete() {
        new LeagueDeletion(cohorts.plans(), Optional.of(tiers.board())).run();
    }

    @Override
    public String toString() {
        return "League[" + scores.name() + "]";
    }

    private void storeTiers(BoardPeriod period) throws Exception {
        // The store may have lost the note since the period began.
        cohorts.plans().list(period);
        settle(
                MemberTiers.HANDLER,
                period,
                cohort -> tiers.store(cohort.ranking().stream()
                        .collect(Collectors.toMap(
                                RankEntry::member,
                                entry -> new MemberTiers.Entry(period.start(), true, cohort.nextTier(entry))))));
    }

    private void settle(String handler, BoardPeriod period, CohortSettling.Step step) throws Exception {
        new LeagueLosses(cohorts.plans(), tiers.board()).refuseIfFound();
        if (!seating.finishArrivals(period)) {
            throw new LeaderboardException(
                    "members of period " + period.id() + " of '" + scores.name()
                            + "' have no seat yet, because an earlier period has lost data. Restore it, or call housekeeping().forgetLostShards()");
        }
        CohortSettling.run(new SeatCheck(cohorts, tiers, period), handler, step);
    }

    /** Returns whether the league still exists. The scheduler logs any other failure, and runs this again. */
    private boolean keepHouse() {
        try {
            housekeeping().run();
            return true;
        } catch (BoardDeletedException deleted) {
            return false;
        }
    }
}
