package io.leaderboard.bench.teams;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.bench.data.Members;
import io.leaderboard.teams.Teams;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** A board whose member of each index is in the team of that index modulo the number of teams. */
record Clans(LeaderboardStore store, Leaderboard players, int members, int teams) {
    /** The name of the teams that every member is in. */
    static final String ALL = "all";

    Clans(LeaderboardStore store, int members, int teams) {
        this(store, Leaderboard.builder("players").build(store), members, teams);
    }

    static String team(int index) {
        return "team:" + index;
    }

    /** Returns a handle that follows only when it is refreshed. */
    Teams open(String name) {
        return Teams.builder(name, players)
                .refreshEvery(Duration.ofDays(1))
                .manualHousekeeping()
                .build(store);
    }

    /** Works like {@link #open}, after the first so many teams have got their members. */
    Teams filled(String name, int count) {
        Teams filled = open(name);
        IntStream.range(0, count).parallel().forEach(team -> filled.joinAll(membersOf(team), team(team)));
        return filled;
    }

    /** Fails unless a team is the sum of its members: a follower that skips work would pass for a fast one. */
    void check(Teams shown, int team) {
        long sum = players.among(membersOf(team)).stream()
                .mapToLong(entry -> entry.score().longValue())
                .sum();
        if (scoreOf(shown, team) != sum) {
            throw new IllegalStateException(
                    team(team) + " has " + scoreOf(shown, team) + ", but its members have " + sum);
        }
    }

    static long scoreOf(Teams shown, int team) {
        return shown.ranking().entry(team(team)).orElseThrow().score().longValue();
    }

    private List<String> membersOf(int team) {
        return IntStream.iterate(team, index -> index < members, index -> index + teams)
                .mapToObj(Members::id)
                .toList();
    }
}
