package io.leaderboard.league;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Erasure;
import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.LeagueBoard;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.league.internal.Cohorts;
import io.leaderboard.league.internal.Ladder;
import io.leaderboard.league.internal.LeagueDeletion;
import io.leaderboard.league.internal.LeagueErasing;
import io.leaderboard.league.internal.LeagueLosses;
import io.leaderboard.league.internal.LeagueParts;
import io.leaderboard.league.internal.MemberTiers;
import io.leaderboard.league.internal.SeatPlans;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A league on two boards, one of scores and one of tiers, and the seats of each period. */
final class StoredLeague implements League, LeagueParts {
    private static final int MAX_ASYNC_CALLS = 100_000;
    private static final Duration HOUSEKEEPING_INTERVAL = Duration.ofMinutes(1);

    private final Leaderboard scores;
    private final Leaderboard detailed;
    private final Cohorts cohorts;
    private final MemberTiers tiers;
    private final TierMoves moves;
    private final Seating seating;
    private final MemberQueues queues;

    /** The builders must have manual housekeeping, because the handlers need this league to be complete. */
    StoredLeague(
            Ladder ladder,
            LeaderboardBuilder scores,
            LeaderboardBuilder tiers,
            Map<String, Handler> handlers,
            UnaryOperator<Leaderboard> details,
            LeaderboardStore store) {
        scores.onClose(MemberTiers.HANDLER, settlement -> storeTiers(settlement.period()));
        handlers.forEach((name, handler) ->
                scores.onClose(name, settlement -> settle(name, settlement.period(), handler::settle)));
        this.scores = scores.build(store);
        detailed = details.apply(this.scores);
        cohorts = new Cohorts(new SeatPlans(this.scores));
        cohorts.rules().declare(ladder);
        this.tiers = MemberTiers.build(tiers, store);
        moves = new TierMoves(cohorts, this.tiers, new LeagueLosses(cohorts.plans(), this.tiers.board()));
        seating = new Seating(moves);
        queues = new MemberQueues(new LeagueBoard(cohorts.board()).executor(), MAX_ASYNC_CALLS);
    }

    League start(boolean housekeeping) {
        if (housekeeping) {
            Board board = cohorts.board();
            String job = board.address().leaseName("league") + ":"
                    + board.maintenance().signature();
            board.backend().scheduler().repeat(job, HOUSEKEEPING_INTERVAL, this::keepHouse);
        }
        return this;
    }

    @Override
    public SubmitResult submit(Submission submission) {
        Submission timed = timed(submission);
        return write(timed, period -> scores.submit(timed));
    }

    @Override
    public SubmitResult set(Submission submission) {
        // Unlike a submission, a correction stays with the period that it was made for.
        cohorts.plans().calendar().learnEnds();
        Submission timed = timed(submission);
        // Without a time of its own, the same score again must keep its tie time.
        return write(timed, period -> period.set(submission.time().isPresent() ? timed : submission));
    }

    /** The time is fixed first, so that the seat and the score are in one period. */
    private Submission timed(Submission submission) {
        Instant now = cohorts.board().now();
        return submission.at(submission
                .time()
                .filter(own -> own.isBefore(now))
                .orElseGet(() -> new LeagueBoard(cohorts.board()).stamp(now)));
    }

    private SubmitResult write(Submission timed, Function<BoardPeriod, SubmitResult> write) {
        return new LeagueBoard(cohorts.board())
                .rejectAtOnce(timed)
                .orElseGet(() -> seating.write(timed.member(), timed.time().orElseThrow(), write));
    }

    @Override
    public boolean remove(String member) {
        return cohorts.plans().calendar().current().remove(member);
    }

    @Override
    public List<LoggedSubmission> submissions(String member) {
        return scores.submissions(member);
    }

    @Override
    public boolean revoke(String member, String id) {
        return scores.revoke(member, id);
    }

    @Override
    public Optional<Cohort> cohortOf(String member) {
        Limits.checkText("a member id", member);
        BoardPeriod period = cohorts.plans().calendar().current();
        return cohorts.of(member, period, members -> withDetails(period).among(members))
                .map(cohort -> cohort);
    }

    private BoardPeriod withDetails(BoardPeriod period) {
        return detailed.equals(scores) ? period : detailed.periodAt(period.start());
    }

    @Override
    public String tierOf(String member) {
        return seating.tierOf(Limits.checkText("a member id", member));
    }

    @Override
    public void setTier(String member, String tier) {
        seating.setTier(Limits.checkText("a member id", member), Limits.checkText("a tier's name", tier));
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
    public boolean isBanned(String member) {
        return scores.isBanned(member);
    }

    @Override
    public boolean suspend(String member) {
        return scores.suspend(member);
    }

    @Override
    public boolean reinstate(String member) {
        return scores.reinstate(member);
    }

    @Override
    public boolean isSuspended(String member) {
        return scores.isSuspended(member);
    }

    @Override
    public Erasure erase(Collection<String> members) {
        return BoardHandle.behind(detailed)
                .erased(() -> new LeagueErasing(cohorts.plans(), tiers.board()).erase(members, ignored -> {}));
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
    public AsyncLeague async() {
        return new QueuedLeague(this, new LeagueBoard(cohorts.board()), queues);
    }

    @Override
    public List<Leaderboard> boards() {
        return List.of(scores, tiers.board());
    }

    @Override
    public String toString() {
        return "League[" + scores.name() + "]";
    }

    private void storeTiers(BoardPeriod period) throws Exception {
        settle(MemberTiers.HANDLER, period, cohort -> moves.storeMoves(period, cohort));
    }

    private void settle(String handler, BoardPeriod period, CohortSettling.Step step) throws Exception {
        moves.losses().refuseIfFound();
        if (!seating.finishArrivals(period)) {
            throw new LeaderboardException(
                    "members of period " + period.id() + " of '" + scores.name()
                            + "' have no seat yet, because an earlier period has lost data. Restore it, or call housekeeping().forgetLostShards()");
        }
        Ladder ladder = cohorts.rules().fix(period).ladder();
        CohortSettling.run(new SeatCheck(cohorts, tiers, period, ladder), handler, step);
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
