/** From users' actions to scores: rules, fraud checks and write-behind. */
@SuppressWarnings("module") // The module that it exports to is built later.
module io.leaderboard.ingest {
    requires transitive io.leaderboard;
    requires org.slf4j;
    requires static com.fasterxml.jackson.annotation;

    exports io.leaderboard.ingest;
    exports io.leaderboard.ingest.internal to
            io.leaderboard.kafka;

    // Jackson calls a private method of each result.
    opens io.leaderboard.ingest;
}
