package io.leaderboard.bench.clients;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.ScoredValue;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** A plain sorted set on Lettuce: one connection shared by all threads, and one a thread for flushing by hand. */
public final class LettucePeer implements Scoreboard {
    private final String key;
    private final StatefulRedisConnection<String, String> shared;

    @SuppressWarnings("ThreadLocalUsage") // The connections belong to this peer's client.
    private final ThreadLocal<StatefulRedisConnection<String, String>> pipelines;

    /** Works on this key, with connections that end with the client. */
    public LettucePeer(RedisClient client, String key) {
        this.key = key;
        shared = client.connect();
        pipelines = ThreadLocal.withInitial(() -> {
            StatefulRedisConnection<String, String> connection = client.connect();
            connection.setAutoFlushCommands(false);
            return connection;
        });
    }

    @Override
    public long add(String member, long points) {
        return shared.sync().zincrby(key, (double) points, member).longValue();
    }

    @Override
    public List<Long> addAll(List<String> members, long points) {
        return pipelined(members, (redis, member) -> redis.zincrby(key, (double) points, member)).stream()
                .map(Double::longValue)
                .toList();
    }

    @Override
    public Standing entry(String member) {
        RedisFuture<Long> rank = shared.async().zrevrank(key, member);
        RedisFuture<Double> score = shared.async().zscore(key, member);
        // The later reply first, so that the thread sleeps once.
        long points = await(score).longValue();
        return new Standing(member, await(rank) + 1, points);
    }

    @Override
    public List<Standing> entriesWithPages(List<String> members) {
        List<RedisFuture<Long>> ranks = new ArrayList<>(members.size());
        List<Double> scores = pipelined(members, (redis, member) -> {
            ranks.add(redis.zrevrank(key, member));
            return redis.zscore(key, member);
        });
        return Standing.of(members, i -> await(ranks.get(i)), scores::get);
    }

    @Override
    @SuppressWarnings("deprecation") // ZREVRANGE is what such code calls; ZRANGE REV runs the same code in Redis.
    public List<Standing> page(int number, int size) {
        int offset = (number - 1) * size;
        return Standing.numbered(
                offset,
                shared.sync().zrevrangeWithScores(key, offset, offset + size - 1L),
                ScoredValue::getValue,
                ScoredValue::getScore);
    }

    @Override
    public List<Standing> among(List<String> members) {
        return Standing.sorted(members, pipelined(members, (redis, member) -> redis.zscore(key, member)));
    }

    private List<Double> pipelined(
            List<String> members, BiFunction<RedisAsyncCommands<String, String>, String, RedisFuture<Double>> command) {
        StatefulRedisConnection<String, String> connection = pipelines.get();
        List<RedisFuture<Double>> replies = members.stream()
                .map(member -> command.apply(connection.async(), member))
                .toList();
        connection.flushCommands();
        await(replies.get(replies.size() - 1));
        return replies.stream().map(LettucePeer::await).toList();
    }

    private static <T> T await(RedisFuture<T> reply) {
        return reply.toCompletableFuture().join();
    }
}
