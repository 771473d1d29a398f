/** The API, ranking, sharding and the in-memory store. */
@SuppressWarnings("module") // The modules that it exports to are built later.
module io.leaderboard {
    requires static transitive org.jspecify;
    requires org.slf4j;
    requires static com.fasterxml.jackson.annotation;

    exports io.leaderboard;
    exports io.leaderboard.archive;
    exports io.leaderboard.archive.spi;
    exports io.leaderboard.watch;
    exports io.leaderboard.internal.calls to
            io.leaderboard.ingest,
            io.leaderboard.redis,
            io.leaderboard.spring;
    exports io.leaderboard.internal.concurrent to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.league,
            io.leaderboard.micrometer,
            io.leaderboard.redis,
            io.leaderboard.spring;
    exports io.leaderboard.internal.value to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.kafka,
            io.leaderboard.league,
            io.leaderboard.redis,
            io.leaderboard.teams;
    exports io.leaderboard.internal.teams to
            io.leaderboard.teams;
    exports io.leaderboard.internal.ingest to
            io.leaderboard.ingest,
            io.leaderboard.kafka;
    exports io.leaderboard.internal.catalog to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.kafka,
            io.leaderboard.league,
            io.leaderboard.micrometer,
            io.leaderboard.redis,
            io.leaderboard.spring;
    exports io.leaderboard.internal.engine to
            io.leaderboard.cache;
    exports io.leaderboard.internal.engine.read to
            io.leaderboard.cache;
    exports io.leaderboard.internal.engine.write to
            io.leaderboard.ingest,
            io.leaderboard.redis;
    exports io.leaderboard.internal.facade to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.league,
            io.leaderboard.micrometer,
            io.leaderboard.redis,
            io.leaderboard.spring;
    exports io.leaderboard.internal.maintenance to
            io.leaderboard.league,
            io.leaderboard.micrometer;
    exports io.leaderboard.internal.model to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.league,
            io.leaderboard.micrometer,
            io.leaderboard.redis;
    exports io.leaderboard.internal.model.period to
            io.leaderboard.cache,
            io.leaderboard.league,
            io.leaderboard.redis;
    exports io.leaderboard.internal.spi to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.league,
            io.leaderboard.redis,
            io.leaderboard.spring;
    exports io.leaderboard.internal.spi.shared to
            io.leaderboard.cache,
            io.leaderboard.ingest,
            io.leaderboard.league,
            io.leaderboard.redis;

    // Jackson calls a private method of each result.
    opens io.leaderboard;
    opens io.leaderboard.archive;
    opens io.leaderboard.watch;
}
