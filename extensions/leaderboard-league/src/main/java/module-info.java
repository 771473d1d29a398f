/** Leagues: cohorts, tiers, promotion and demotion. */
@SuppressWarnings("module") // The starter is built later.
module io.leaderboard.league {
    requires transitive io.leaderboard;
    requires org.slf4j;
    requires static com.fasterxml.jackson.annotation;

    exports io.leaderboard.league;
    exports io.leaderboard.league.internal to
            io.leaderboard.spring;

    // Jackson calls a private method of each result.
    opens io.leaderboard.league;
}
