package io.leaderboard.internal.teams;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Housekeeping;
import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.maintenance.TeamPeriods;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.roster.Cutoffs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Closes the members' periods and then the teams', settles those, and forgets the memberships that no period needs any more.
 *
 * @param members the housekeeping of the members' board, with the teams' handler
 * @param ranking that of the teams' board, with the user's handlers
 */
record TeamHousekeeping(TeamParts parts, Housekeeping members, Housekeeping ranking) implements Housekeeping {
    /** A period that cannot be worked out must not hold up the payments for the others. */
    @Override
    public void run(int workerIndex, int workerCount) {
        new TeamViews(parts).follow();
        parts.roster().verify();
        List<LeaderboardException> failures = new ArrayList<>();
        attempt(failures, () -> {
            TeamRules.storeCount(parts);
            members.run(workerIndex, workerCount);
        });
        attempt(failures, new FinalStandings(parts)::closeIfFree);
        attempt(failures, () -> {
            parts.refuseIfLost();
            ranking.run(workerIndex, workerCount);
        });
        attempt(failures, this::prune);
        attempt(
                failures,
                () -> TeamRules.ofPeriods(parts.members()).ifPresent(cause -> {
                    throw new LeaderboardException(cause);
                }));
        if (!failures.isEmpty()) {
            failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
            throw failures.get(0);
        }
    }

    private void prune() {
        TeamPeriods ofMembers = new TeamPeriods(parts.members());
        TeamPeriods ofTeams = new TeamPeriods(parts.ranking());
        Cutoffs cutoffs = parts.memberships().cutoffs();
        Stream<Period> unfinished = ofMembers
                .stored()
                .filter(period ->
                        period.order() >= ofTeams.closingBelow(period.view().name()));
        // A period that is being closed by hand gets a cutoff just after the present stamp.
        long latest = Math.min(
                ofMembers.lapsedBy().toEpochMilli(),
                cutoffs.stampAt(ofMembers.lapsedBy(), parts.members().views()));
        long needless = Stream.concat(unfinished, ofTeams.unsettled())
                .mapToLong(period -> cutoffs.endOf(period) - 1)
                .reduce(latest, Math::min);
        parts.refuseIfLost();
        parts.refuseIfBeingFilled();
        parts.moves().forgetUpTo(needless);
        parts.roster().pruneWriters();
    }

    private static void attempt(List<LeaderboardException> failures, Runnable step) {
        try {
            step.run();
        } catch (BoardDeletedException | DefinitionConflictException | StoreException e) {
            throw e;
        } catch (LeaderboardException e) {
            failures.add(e);
        }
    }

    @Override
    public void forgetHandler(String name) {
        ranking.forgetHandler(name);
    }

    @Override
    public void forgetConsumerGroup(String group) {
        members.forgetConsumerGroup(group);
    }

    @Override
    public void forgetArchives() {
        ranking.forgetArchives();
    }

    /** A loss of the members' scores is accepted on their board, so that neither acceptance covers the other unseen. */
    @Override
    public void forgetLostShards() {
        parts.roster().verify();
        ranking.forgetLostShards();
    }
}
