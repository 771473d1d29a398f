/** The API, ranking, sharding and the in-memory store. */
@SuppressWarnings("module") // The modules that it exports to are built later.
module io.leaderboard {
    requires static transitive org.jspecify;
    requires org.slf4j;

    exports io.leaderboard;
    exports io.leaderboard.archive;
    exports io.leaderboard.archive.spi;
    exports io.leaderboard.watch;
    exports io.leaderboard.internal to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.kafka,
            io.leaderboard.micrometer,
            io.leaderboard.redis,
            io.leaderboard.spring;
    exports io.leaderboard.internal.archive to
            io.leaderboard.micrometer;
    exports io.leaderboard.internal.board to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.micrometer,
            io.leaderboard.redis,
            io.leaderboard.spring;
    exports io.leaderboard.internal.copy to
            io.leaderboard.redis;
    exports io.leaderboard.internal.handle to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.micrometer,
            io.leaderboard.redis,
            io.leaderboard.spring;
    exports io.leaderboard.internal.read to
            io.leaderboard.cache,
            io.leaderboard.micrometer;
    exports io.leaderboard.internal.store to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.kafka,
            io.leaderboard.micrometer,
            io.leaderboard.redis,
            io.leaderboard.spring;
    exports io.leaderboard.internal.time to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.micrometer;
    exports io.leaderboard.internal.write to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.redis;
}
