package io.leaderboard.internal.spi;

import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/**
 * A shard lacks something that it has shown to this store. Either data was lost, or the shard was deleted on purpose.
 *
 * @param version the shard's version when it showed that, which is at least its server's time in microseconds
 * @param seenMillis the server's time when the shard was last known to have it
 * @param soundAt the board's time then
 * @param absent whether the shard does not exist now
 * @param rolledBack whether the whole server seems to have gone back, so that other shards are affected too
 */
public record Setback(
        ShardId shard, long version, long seenMillis, Instant soundAt, boolean absent, boolean rolledBack) {
    /** What a setback turns out to be. */
    public enum Verdict {
        /** Data is lost, and that is recorded. */
        LOST,
        /** The data was deleted, or its loss has been accepted. */
        EXCUSED,
        /** The shard refuses all calls until it is restored or given up, so the store must go on remembering it. */
        OPEN
    }

    /** Decides what a setback is. It must not read or write a ranking, because those calls may be waiting for it. */
    public interface Judge {
        CompletableFuture<Verdict> judge(Setback setback);

        /** Returns the time by the board's clock, which the store notes whenever it finds a shard whole. */
        default long boardMillis() {
            return 0;
        }
    }
}
