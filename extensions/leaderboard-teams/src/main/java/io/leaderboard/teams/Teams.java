package io.leaderboard.teams;

import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Ranks teams by the scores that their members have on a board. Thread-safe, and every call blocks unless it says otherwise.
 *
 * <pre>{@code
 * Teams clans = Teams.builder("clans", players).countBest(5).build(store);
 * clans.join("ann", "red");
 * players.submit("ann", 20);
 * RankPage best = clans.ranking().top(10);
 * }</pre>
 *
 * <p>A team's score is the sum of its present members' scores, or of the best few. It follows them in the background, whichever process
 * has changed them. A period that has ended counts the teams as they were at its end. Erasing a member from the board, and backing up,
 * copying or deleting the board, reach its teams too.
 *
 * <p>One instance at a time follows the board. If it dies, another takes over after about five seconds, and works every team out
 * again. A member can change its team in at most 250 periods that are not settled yet. If you move a season's end into the past, the
 * joins that it has counted stay.
 */
public interface Teams {
    /**
     * Starts to define teams for the members of a board. A board can have several sets of teams, such as clans and countries.
     *
     * @param name has no slash. Together with the board's name, it has at most 246 bytes
     */
    static TeamsBuilder builder(String name, Leaderboard members) {
        return new TeamsBuilder(name, members);
    }

    /**
     * Puts a member in a team, and takes it out of its earlier one in the same step. Its scores in the current periods go with it. The
     * member needs no score, and a team exists as long as it has a member. Safe to repeat.
     *
     * @throws TeamFullException if the team has {@link TeamsBuilder#maxMembers} already. The member stays where it was
     */
    default void join(String member, String team) {
        joinAll(Collections.singletonList(member), team);
    }

    /**
     * Works like {@link #join} for up to 1,000 members, in one step.
     *
     * @throws TeamFullException if the team has no room for all of them. None has joined
     */
    void joinAll(Collection<String> members, String team);

    /**
     * Repeats a join that the store has lost, for up to 1,000 members. It counts for the periods that end after its time, so also for those
     * that have ended since. Repeat a member's joins and leaves in their order, up to the present. {@code maxMembers} does not apply.
     *
     * @throws IllegalStateException if the teams have no recorded loss, or it has been accepted
     */
    void joinAll(Collection<String> members, String team, Instant time);

    /** Takes a member out of its team, and returns whether it was in one. Safe to repeat. */
    boolean leave(String member);

    /** Repeats a leave that the store has lost, as {@link #joinAll(Collection, String, Instant)} repeats a join. */
    void leave(String member, Instant time);

    /** Returns the team that a member is in now. A member who is banned or suspended stays in its team, but adds nothing to it. */
    Optional<String> teamOf(String member);

    /** Returns the ids of a team's present members, sorted, whether they have scored or not. */
    List<String> membersOf(String team);

    /**
     * Returns the ids of those who count for a team in a period, sorted. A handler uses this to share a team's reward.
     *
     * @param period a period of the teams, or of the members' board
     * @throws LeaderboardException if the period has been settled, and its memberships have been forgotten since
     */
    List<String> membersOf(String team, BoardPeriod period);

    /**
     * Returns the ranking of the teams in the board's first view. An entry's {@code member()} is a team. A team without a ranked member
     * is not ranked. Its periods close with the members', and cannot be closed or corrected by hand. No I/O.
     *
     * <p>A page with a team whose sum does not fit a score has {@link io.leaderboard.Degradation#SCORE_CAPPED}. Any other read of that
     * team's entry fails.
     */
    BoardView ranking();

    /** Returns the ranking of a team's present members in the board's first view, as {@link Ranking#among} does. */
    Ranking ranking(String team);

    /**
     * Works like {@link #ranking()} for any of the board's resets and totals.
     *
     * @throws IllegalArgumentException if the board has no such view
     */
    BoardView view(Reset reset);

    /**
     * Returns when the teams show every change that was acknowledged before this call. They do that by themselves a moment later, so
     * this is mainly for tests. It also closes the teams' periods that have closed on the board, but runs no handler.
     *
     * @throws LeaderboardException during a restore, or if a loss or a sum that does not fit a score keeps a period from closing
     */
    void refresh();

    /**
     * Returns the teams' upkeep, which closes the board's periods that are due, works out the final standings and runs the handlers. Its
     * {@link Housekeeping#forgetLostShards} accepts a loss of the memberships or of the teams' standings, but not of the members' scores.
     * No I/O.
     */
    Housekeeping housekeeping();

    /**
     * Deletes the teams with their memberships and standings, and leaves the members' scores. It first settles the periods that have
     * ended. If it cannot, as while one is still open on the board, it throws and deletes nothing.
     */
    void delete();
}
