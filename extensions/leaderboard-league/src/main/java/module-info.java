/** Leagues: cohorts, tiers, promotion and demotion. */
module io.leaderboard.league {
    requires transitive io.leaderboard;

    exports io.leaderboard.league;
}
