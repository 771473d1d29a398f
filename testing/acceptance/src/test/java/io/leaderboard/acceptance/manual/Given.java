package io.leaderboard.acceptance.manual;

import io.leaderboard.Leaderboard;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.redis.RedisStore;
import io.lettuce.core.api.sync.RedisCommands;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** What a snippet may use without declaring it: the reader's own things, and those of an earlier snippet. */
public abstract class Given {
    protected RedisStore store;
    protected Leaderboard board;
    protected Leaderboard steps;
    protected Leaderboard laps;
    protected Leaderboard league;
    protected Leaderboard likes;
    protected Leaderboard hot;
    protected SnapshotCache cache;
    protected Pipeline pipeline;
    protected MeterRegistry registry;
    protected DataSource dataSource;
    protected Path folder;
    protected ZoneId zone;
    protected String address;
    protected Reviews reviews;
    protected RedisCommands<String, String> redis;
    Consumer<Leaderboard> deployment = unused -> {};

    /** The reader's queue of suspects. */
    public interface Reviews {
        void open(String member, String period);
    }

    /** Holds a snippet that consists of statements. */
    protected abstract void run() throws Exception;

    protected final boolean isNew(String actor) {
        return actor.startsWith("new-");
    }

    protected final void acknowledge() {}

    protected final void deployNewCode(Leaderboard target) {
        deployment.accept(target);
    }
}
