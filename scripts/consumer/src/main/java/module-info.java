/** Names none of the library's own dependencies: its descriptors must bring them. */
module consumer {
    requires com.h2database;
    requires io.leaderboard.archive.jdbc;
    requires io.leaderboard.cache;
    requires io.leaderboard.ingest;
    requires io.leaderboard.league;
    requires io.leaderboard.redis;
    requires io.leaderboard.teams;
    requires java.naming;
}
