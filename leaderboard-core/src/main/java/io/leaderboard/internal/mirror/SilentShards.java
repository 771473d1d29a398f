package io.leaderboard.internal.mirror;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.concurrent.Futures;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The shards that are in an outage. Each is tried with a call that no round waits for, so that the others are still followed. */
final class SilentShards {
    /** @param isOver completes with false if the latest call has met the outage too */
    private record Outage(LeaderboardException cause, CompletableFuture<Boolean> isOver) {}

    private final Map<ShardFollower, Outage> outages = new HashMap<>();

    void add(ShardFollower shard, LeaderboardException cause) {
        outages.put(shard, new Outage(cause, CompletableFuture.completedFuture(false)));
    }

    boolean has(ShardFollower shard) {
        return outages.containsKey(shard);
    }

    /** Returns null if no shard is silent. */
    @Nullable
    LeaderboardException cause() {
        return outages.values().stream().map(Outage::cause).findAny().orElse(null);
    }

    /** Lets go of the shards that have answered, and calls each other one unless a call is under way. */
    void tryAgain(Function<ShardFollower, CompletableFuture<?>> call) {
        outages.values().removeIf(outage -> outage.isOver.getNow(false));
        outages.replaceAll((shard, outage) -> !outage.isOver.isDone() || outage.isOver.join()
                ? outage
                : new Outage(
                        outage.cause,
                        call.apply(shard)
                                .handle((answer, failure) ->
                                        failure == null || !Outages.isOutage(Futures.unwrap(failure)))));
    }

    void clear() {
        outages.clear();
    }
}
