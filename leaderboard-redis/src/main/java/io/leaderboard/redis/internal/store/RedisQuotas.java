package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.spi.shared.Quotas;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Each set of counts is a hash with a TTL. */
record RedisQuotas(Scripts scripts, Keys keys) implements Quotas {
    @Override
    public CompletableFuture<List<Boolean>> grant(String name, int limit, Duration keep, List<Claim> claims) {
        Args args = new Args().key(keys.quota(name)).add(limit).add(keep.toMillis());
        claims.forEach(claim -> args.add(claim.holder()).add(claim.holder() + " " + claim.id()));
        return scripts.runConfirmed(Script.QUOTA, args)
                .thenApply(reply -> IntStream.range(0, claims.size())
                        .mapToObj(i -> Replies.number(reply, i) == 1)
                        .toList());
    }
}
