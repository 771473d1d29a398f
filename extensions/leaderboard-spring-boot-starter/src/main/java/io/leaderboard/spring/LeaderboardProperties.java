package io.leaderboard.spring;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Everything under {@code leaderboard}. A null leaves the library's default alone.
 *
 * @param store Where boards are kept. Redis is the one in spring.data.redis.
 * @param cached Whether top pages come from snapshots, on every board that does not say so itself.
 * @param mirrored Whether the whole ranking is kept in this process, on every board that does not say so itself.
 * @param boards The boards, by name. Each becomes a bean of that name.
 * @param leagues The leagues, by name. Each becomes a bean of that name.
 * @param teams The sets of teams, by name. Each becomes a bean of that name.
 * @param pipelines The pipelines from actions to scores, by name. "hot" becomes the bean hotPipeline.
 */
@ConfigurationProperties("leaderboard")
record LeaderboardProperties(
        @DefaultValue("redis") Store store,
        @DefaultValue Redis redis,
        @DefaultValue @NestedConfigurationProperty CacheProperties cache,
        boolean cached,
        boolean mirrored,
        @DefaultValue Map<String, BoardProperties> boards,
        @DefaultValue Map<String, LeagueProperties> leagues,
        @DefaultValue Map<String, TeamsProperties> teams,
        @DefaultValue Map<String, PipelineProperties> pipelines) {
    boolean isCached(BoardProperties board) {
        return Objects.requireNonNullElse(board.cached(), cached);
    }

    boolean isMirrored(BoardProperties board) {
        return Objects.requireNonNullElse(board.mirrored(), mirrored);
    }

    enum Store {
        REDIS,
        MEMORY
    }

    /**
     * The Redis store.
     *
     * @param keyPrefix What every key starts with. Default: lb.
     * @param timeout The deadline of a write and of each round trip of a read. Default: 5s.
     * @param maxPending How many operations may be queued or in flight. Default: 100000.
     * @param waitForReplicas How many replicas must have a write before it is acknowledged, or 0 for none.
     *     Default: those that its primary has.
     */
    record Redis(
            @Nullable String keyPrefix,
            @Nullable Duration timeout,
            @Nullable Integer maxPending,
            @Nullable Integer waitForReplicas) {}
}
