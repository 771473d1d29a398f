package io.leaderboard.teams;

import static java.util.Objects.requireNonNull;

import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.internal.teams.TeamEngine;
import io.leaderboard.internal.value.Limits;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Checks the arguments, and hands the calls to core. */
record StoredTeams(TeamEngine engine, Leaderboard members, int maxMembers) implements Teams {
    private static final int MAX_JOINING = 1_000;

    @Override
    public void joinAll(Collection<String> members, String team) {
        if (!engine.join(
                Limits.distinctIds("members", "a member id", members, MAX_JOINING), checked(team), maxMembers)) {
            throw new TeamFullException(team, maxMembers);
        }
    }

    @Override
    public void joinAll(Collection<String> members, String team, Instant time) {
        engine.repeatMove(Limits.distinctIds("members", "a member id", members, MAX_JOINING), checked(team), time);
    }

    @Override
    public void leave(String member, Instant time) {
        engine.repeatMove(List.of(Limits.checkText("a member id", member)), null, time);
    }

    @Override
    public boolean leave(String member) {
        return engine.leave(Limits.checkText("a member id", member));
    }

    @Override
    public Optional<String> teamOf(String member) {
        return engine.teamOf(Limits.checkText("a member id", member));
    }

    @Override
    public List<String> membersOf(String team) {
        return engine.membersOf(checked(team));
    }

    @Override
    public List<String> membersOf(String team, BoardPeriod period) {
        return engine.membersOf(checked(team), requireNonNull(period, "period"));
    }

    @Override
    public BoardView ranking() {
        return engine.ranking();
    }

    @Override
    public Ranking ranking(String team) {
        return members.among(membersOf(team));
    }

    @Override
    public BoardView view(Reset reset) {
        return engine.view(reset);
    }

    @Override
    public void refresh() {
        engine.refresh();
    }

    @Override
    public Housekeeping housekeeping() {
        return engine.housekeeping();
    }

    @Override
    public void delete() {
        engine.delete();
    }

    @Override
    public String toString() {
        return "Teams[" + engine + "]";
    }

    private static String checked(String team) {
        return Limits.checkText("a team's id", team);
    }
}
