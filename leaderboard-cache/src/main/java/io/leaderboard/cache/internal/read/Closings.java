package io.leaderboard.cache.internal.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.cache.internal.snapshot.Changes;
import io.leaderboard.cache.internal.snapshot.Origin;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.PeriodRanking;
import java.util.OptionalLong;

/** Outdates the snapshots of periods that turn out to be closed. Finding that out again costs no further rebuild. */
final class Closings {
    private static final int MAX_REMEMBERED = 50_000;

    private final long ttl;
    private final Timeline time;
    private final Changes changes;
    // For each closed period, its shard set's version, or nothing if the period can never open again.
    private final Cache<String, OptionalLong> closed = newCache();
    private final Cache<String, Long> rejectedAt = newCache();

    Closings(long ttl, Timeline time, Changes changes) {
        this.ttl = ttl;
        this.time = time;
        this.changes = changes;
    }

    /** Blocks. A partition that was closed by hand can be deleted, played and closed again, which its version shows. */
    void found(PeriodRanking ranking) {
        Board board = ranking.shardSet().board();
        OptionalLong version = ranking.period().isOverFor(board.maintenance().grace(), board.now())
                ? OptionalLong.empty()
                : OptionalLong.of(Futures.await(ranking.shardSet().version()));
        closed.asMap().compute(ranking.key(), (key, known) -> {
            if (!version.equals(known)) {
                changes.doubt(Origin.periodTopic(ranking));
            }
            return version;
        });
    }

    /** A rejection does not name the view, and clients may keep writing, so it counts once in a TTL. */
    void rejectedWrite(ShardSet shardSet) {
        long now = time.now();
        rejectedAt.asMap().compute(shardSet.id(), (key, last) -> {
            if (last != null && now - last < ttl) {
                return last;
            }
            changes.doubt(Origin.shardSetTopic(shardSet));
            return now;
        });
    }

    private static <V> Cache<String, V> newCache() {
        return Caffeine.newBuilder()
                .maximumSize(MAX_REMEMBERED)
                .executor(Runnable::run)
                .build();
    }
}
