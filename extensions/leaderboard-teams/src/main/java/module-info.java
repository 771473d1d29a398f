/** Teams, whose scores follow those of their members. */
module io.leaderboard.teams {
    requires transitive io.leaderboard;

    exports io.leaderboard.teams;
}
