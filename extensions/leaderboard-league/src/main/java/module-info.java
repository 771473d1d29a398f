/** Leagues: cohorts, tiers, promotion and demotion. */
module io.leaderboard.league {
    requires transitive io.leaderboard;
    requires org.slf4j;

    exports io.leaderboard.league;
}
