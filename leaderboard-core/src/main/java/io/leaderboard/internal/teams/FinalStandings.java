package io.leaderboard.internal.teams;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.CappedSums;
import io.leaderboard.internal.maintenance.ShardSetRecords;
import io.leaderboard.internal.maintenance.TeamPeriods;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.roster.Cutoffs;
import io.leaderboard.internal.roster.FencedWrites;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out the teams of the periods that have closed on the members' board, and closes them on theirs. Its methods block. */
record FinalStandings(TeamParts parts) {
    private static final Logger LOG = LoggerFactory.getLogger(FinalStandings.class);

    /** Leaves the work to the instance that is busy with the members' periods, if there is one. */
    void closeIfFree() {
        ShardSetRecords members = ShardSetRecords.of(ShardSet.root(parts.members()));
        ShardSetRecords teams = ShardSetRecords.of(ShardSet.root(parts.ranking()));
        if (viewNames().anyMatch(view -> members.floor(view) > teams.floor(view))) {
            JobRunner.ofPeriods(ShardSet.root(parts.members()))
                    .runIfFree(lease -> viewNames().forEach(view -> close(view, lease::check)));
        }
    }

    /** The caller must hold the lease of the members' periods, so that none is purged or archived while it is read. */
    void close(String view, Runnable checkLease) {
        new TeamViews(parts).follow();
        long floor = new TeamPeriods(parts.members()).closedBelow(view);
        TeamPeriods teams = new TeamPeriods(parts.ranking());
        long done = teams.closingBelow(view);
        if (floor <= done) {
            return;
        }
        refuseIfInDoubt();
        // A shard's floors and tables are read together, so only this second list has every table below the floor.
        TeamPeriods members = new TeamPeriods(parts.members());
        List<Period> due = Stream.concat(members.stored(), teams.stored())
                .map(Period::tableName)
                .distinct()
                .flatMap(table -> parts.members().registration().periodOf(table).stream())
                .filter(period -> period.view().name().equals(view) && period.order() >= done && period.order() < floor)
                .toList();
        parts.moves().cutOff(due);
        // What a follower writes after this, it has read from the final scores and teams.
        new FencedWrites(parts.ranking(), FencedWrites.LIVE).write(List::of);
        Cutoffs cutoffs = parts.memberships().cutoffs();
        List<Period> known = due.stream()
                .filter(period -> members.isWhole(period) && cutoffs.knowsTeamsOf(period))
                .toList();
        TeamScores scores = new TeamScores(
                parts,
                new FencedWrites(parts.ranking(), FencedWrites.FINAL),
                new RankedMembers(parts.members().codec(), 0));
        scores.updateAll(known, checkLease);
        known.forEach(this::refuseIfCapped);
        refuseIfInDoubt();
        due.stream()
                .filter(period -> !known.contains(period) && teams.isWhole(period))
                .forEach(this::drop);
        checkLease.run();
        teams.closeBelow(view, floor);
    }

    private void refuseIfCapped(Period period) {
        TeamReader.rowsOf(parts.ranking(), period)
                .filter(CappedSums::isCapped)
                .findFirst()
                .ifPresent(team -> {
                    throw new LeaderboardException("period " + period.span().id() + " of " + parts
                            + " has no final standings, because the sum of '"
                            + team.member()
                            + "' does not fit a score. To settle it without that team, ban the team on the board '"
                            + parts.ranking().name() + "', and unban it afterwards");
                });
    }

    /** An accepted loss can lead here. The standings were not final, so nobody may be paid from them. */
    private void drop(Period period) {
        LOG.warn(
                "Period {} of {} has no final standings, because its scores or its memberships are gone",
                period.span().id(),
                parts);
        Futures.awaitWrite(ShardSet.root(parts.ranking()).shards().dropTable(period.tableName()));
    }

    private void refuseIfInDoubt() {
        parts.refuseIfLost();
        parts.refuseIfBeingFilled();
    }

    private Stream<String> viewNames() {
        return parts.members().views().stream().map(View::name);
    }
}
