package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.ChangeFeed;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Takes erased ids out of the feeds that mirrors follow. Its methods block. */
final class FeedErasure {
    /** A mirror learns of the erasure from the notes that are about to go. One that has not read them by then loads the shard again. */
    private static final Duration TIME_TO_READ = Duration.ofMillis(250);

    private final ChangeFeed feed;
    private final List<byte[]> members;
    private final Map<Shard, Long> ends = new ConcurrentHashMap<>();

    FeedErasure(ChangeFeed feed, List<String> members) {
        this.feed = feed;
        this.members = members.stream().map(Limits::memberBytes).toList();
    }

    /** The members must have been erased from the shard set. */
    void noteEnds(ShardSet shardSet) {
        Futures.await(shardSet.shards().following(shards -> {
            List<Shard> homes = members.stream()
                    .map(member -> Shards.homeOf(member, shards))
                    .distinct()
                    .toList();
            return Futures.forAll(
                    homes,
                    home -> feed.end(home).thenAccept(end -> ends.compute(home, (same, old) -> end == 0 ? null : end)));
        }));
    }

    void trim() {
        if (!ends.isEmpty()) {
            Futures.await(Futures.delay(TIME_TO_READ));
        }
        ends.forEach((shard, end) -> Futures.awaitWrite(Futures.repeat(() -> feed.forget(shard.inAnyRevision(), end))));
    }
}
