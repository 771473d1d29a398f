package io.leaderboard.teams;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.value.Limits;

/** A team has no room for those who were to join it. Nothing has changed. */
public final class TeamFullException extends LeaderboardException {
    private static final long serialVersionUID = 1;

    TeamFullException(String team, int maxMembers) {
        super("team " + Limits.quote(team) + " would have more members than maxMembers, which is " + maxMembers);
    }
}
