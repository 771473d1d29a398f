package io.leaderboard.internal.teams;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.Settlement;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.facade.ViewHandle;
import io.leaderboard.internal.facade.Watchable;
import io.leaderboard.internal.maintenance.TeamPeriods;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.roster.Membership;
import io.leaderboard.internal.roster.Roster;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.TeamNames;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that the extension for teams needs of core. Its arguments must have been checked. Its methods block. */
public final class TeamEngine {
    private static final Logger LOG = LoggerFactory.getLogger(TeamEngine.class);

    /**
     * What the teams were built with.
     *
     * @param best how many members count, or {@code Integer.MAX_VALUE} for all
     * @param housekeeping the pause between built-in runs, if there are any
     */
    public record Settings(
            String name,
            int best,
            Map<String, Settlement.Handler> handlers,
            @Nullable Duration retention,
            Duration refresh,
            long maxMemory,
            @Nullable Duration housekeeping) {}

    private final BoardHandle members;
    private final BoardHandle ranking;
    private final TeamParts parts;
    private final FollowerSchedule follower;

    /** The handler is declared on the members' board last, so that it proves that the rest has existed. */
    private TeamEngine(Settings settings, Board given) {
        String handler = TeamNames.handler(settings.name());
        String name = TeamNames.board(given.name(), settings.name());
        Futures.await(given.known().confirmAlive());
        boolean existed = Futures.await(given.declarations().storedHandlers().get(Names.escape(handler)))
                .isPresent();
        ranking = TeamHandles.ofRanking(name, given, guarded(settings.handlers()), settings.retention());
        Roster roster = new Roster(ranking.board());
        if (existed) {
            roster.verifyExisting();
        } else {
            roster.verify();
        }
        TeamRules.storeCount(new TeamParts(given, ranking.board(), roster, settings.best()));
        members = TeamHandles.ofMembers(given, handler, this::closeTeams);
        parts = new TeamParts(members.board(), ranking.board(), roster, settings.best());
        follower = new FollowerSchedule(parts, settings.refresh(), settings.maxMemory());
    }

    public static TeamEngine start(Settings settings, Leaderboard members, LeaderboardStore store) {
        ShardSet given = BoardHandle.behind(members).shardSet();
        TeamRules.check(given, store.backend());
        TeamEngine engine = new TeamEngine(settings, given.board());
        Board ranking = engine.parts.ranking();
        ranking.losses().showAlso(engine.parts.members().losses());
        new TeamViews(engine.parts).follow();
        engine.follower.start();
        Duration interval = settings.housekeeping();
        if (interval != null) {
            String job = ranking.address().leaseName("teams") + ":"
                    + ranking.maintenance().signature();
            ranking.backend().scheduler().repeat(job, interval, engine::keepHouse);
        }
        return engine;
    }

    /** Returns false if the team has no room for all of them. */
    public boolean join(List<String> ids, String team, int maxMembers) {
        return parts.moves().join(ids, team, maxMembers);
    }

    public boolean leave(String member) {
        return parts.moves().leave(member);
    }

    /** Only a loss keeps the periods that have ended from becoming final meanwhile. A null team stands for a leave. */
    public void repeatMove(List<String> ids, @Nullable String team, Instant time) {
        if (Limits.checkYears("the time", time).isAfter(parts.members().now())) {
            throw new IllegalArgumentException("the time of a move must not be in the future, but is " + time);
        }
        parts.roster().verify();
        Futures.await(ShardSet.root(parts.ranking()).loadLosses());
        if (parts.ranking().losses().describe().isEmpty()) {
            throw new IllegalStateException(
                    parts + " have no recorded loss, so a move cannot be given an earlier time");
        }
        parts.moves().repeat(ids, team, time);
    }

    public Optional<String> teamOf(String member) {
        return parts.memberships().teamOf(member);
    }

    public List<String> membersOf(String team) {
        return parts.memberships().membersOf(team, Membership.PRESENT);
    }

    public List<String> membersOf(String team, BoardPeriod of) {
        View view = viewOf(of.reset());
        Period period = view.rolls()
                ? view.current(parts.members().now())
                : view.at(of.start().equals(Instant.MIN) ? of.end().minusNanos(1) : of.start());
        List<String> found = parts.memberships()
                .membersOf(team, parts.memberships().cutoffs().endOf(period));
        if (!parts.memberships().cutoffs().knowsTeamsOf(period)) {
            throw new LeaderboardException("the members of " + parts + " in period " + of.id()
                    + " are no longer known; they are kept until it is settled");
        }
        return found;
    }

    public BoardView ranking() {
        return ranking.view(ranking.resets().get(0));
    }

    public BoardView view(Reset reset) {
        viewOf(reset);
        if (ranking.resets().size() < members.resets().size()) {
            new TeamViews(parts).follow();
        }
        return ranking.view(reset);
    }

    public void refresh() {
        follower.catchUp();
        new FinalStandings(parts).closeIfFree();
    }

    public Housekeeping housekeeping() {
        return new TeamHousekeeping(parts, members.housekeeping(), ranking.housekeeping());
    }

    /** Handlers are owed every period that has ended, so those must first have their tables. */
    public void delete() {
        try {
            Futures.await(parts.ranking().declarations().read());
            if (!parts.ranking().declarations().handlers().isEmpty()) {
                refresh();
            }
        } catch (BoardDeletedException cutShort) {
            // The rest of that deletion follows.
        }
        ranking.delete();
        follower.stop();
    }

    @Override
    public String toString() {
        return parts.toString();
    }

    private View viewOf(Reset reset) {
        return ((ViewHandle) members.view(reset)).current().period().view();
    }

    /** The handler on the members' board. Until it has returned, the period stays in the store. Partitions have no teams. */
    private void closeTeams(Settlement settlement) {
        if (settlement.partition().isEmpty()) {
            Period period = ((Watchable) settlement.period()).current().period();
            new FinalStandings(parts).close(period.view().name(), TeamPeriods.leaseOf(settlement)::check);
            if (!Futures.await(ShardSet.root(parts.ranking()).floors().hasClosed(period))) {
                throw new LeaderboardException(
                        "period " + period.span().id() + " was opened again while " + parts + " were worked out");
            }
        }
    }

    private Map<String, Settlement.Handler> guarded(Map<String, Settlement.Handler> handlers) {
        Map<String, Settlement.Handler> guarded = new LinkedHashMap<>();
        handlers.forEach((name, handler) -> guarded.put(name, settlement -> settle(handler, settlement)));
        return guarded;
    }

    private void settle(Settlement.Handler handler, Settlement settlement) throws Exception {
        parts.refuseIfLost();
        handler.settle(settlement);
    }

    /** Returns whether the teams still exist. */
    private boolean keepHouse() {
        try {
            housekeeping().run();
        } catch (BoardDeletedException deleted) {
            return false;
        } catch (LeaderboardException e) {
            if (!Thread.currentThread().isInterrupted()) {
                LOG.warn("Housekeeping of {} failed, and is tried again", parts, e);
            }
        }
        return true;
    }
}
