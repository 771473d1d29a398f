package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.ChangeFeed;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.redis.internal.batch.FollowFormat;
import io.leaderboard.redis.internal.batch.ReadFormat;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.TableFormat;
import io.leaderboard.redis.internal.script.Template;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Follows and trims the feeds that {@code feed.lua} describes. */
record RedisChangeFeed(Scripts scripts, Keys keys, SeenShards seen) implements ChangeFeed {
    @Override
    public CompletableFuture<Optional<Answer<Step>>> follow(
            Shard shard, Table table, Place from, List<byte[]> others, @Nullable String scan) {
        Args args = Args.onTable(keys, shard, table)
                .add(from.read())
                .add(from.end())
                .add(from.version());
        args.add(others.size()).addJoined(others).addAll(scan == null ? List.of() : List.of(scan));
        Script script = TableFormat.script(Template.FOLLOW, shard, table);
        long deadline = scripts.deadline();
        return ReadFormat.notOlderThanSeen(scripts, seen, shard, () -> deadline, () -> scripts.run(script, args))
                .thenApply(
                        reply -> reply.isEmpty() ? Optional.empty() : FollowFormat.step(reply, TableFormat.of(shard)));
    }

    @Override
    public CompletableFuture<Long> end(Shard shard) {
        return scripts.run(Script.TRIM_FEED, Args.on(keys, shard).add(0)).thenApply(reply -> Replies.number(reply, 1));
    }

    @Override
    public CompletableFuture<Boolean> forget(Shard shard, long before) {
        return scripts.change(Script.TRIM_FEED, Args.on(keys, shard).add(before))
                .thenApply(Replies::isYes);
    }
}
