/** Snapshots of the top of a board, and mirrors of a whole board. */
module io.leaderboard.cache {
    requires transitive io.leaderboard;
    requires com.fasterxml.jackson.core;
    requires com.github.benmanes.caffeine;
    requires org.slf4j;
    requires static com.fasterxml.jackson.annotation;

    exports io.leaderboard.cache;

    // Jackson calls a private method of each result.
    opens io.leaderboard.cache;
}
