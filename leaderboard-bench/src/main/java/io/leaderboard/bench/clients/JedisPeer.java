package io.leaderboard.bench.clients;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.Response;
import redis.clients.jedis.resps.Tuple;
import redis.clients.jedis.util.JedisURIHelper;

/** A plain sorted set on pooled Jedis. */
public final class JedisPeer implements Scoreboard {
    private static final int CONNECTIONS = 64;

    private final RedisClient jedis;
    private final String key;

    /** Works on this key. */
    public JedisPeer(RedisClient jedis, String key) {
        this.jedis = jedis;
        this.key = key;
    }

    /** Returns a client whose pool has a connection for each of 64 threads; the default of 8 would make them queue. */
    public static RedisClient connect(String uri) {
        ConnectionPoolConfig pool = new ConnectionPoolConfig();
        pool.setMaxTotal(CONNECTIONS);
        pool.setMaxIdle(CONNECTIONS);
        return RedisClient.builder()
                .hostAndPort(JedisURIHelper.getHostAndPort(URI.create(uri)))
                .poolConfig(pool)
                .build();
    }

    @Override
    public long add(String member, long points) {
        return (long) jedis.zincrby(key, (double) points, member);
    }

    @Override
    public List<Long> addAll(List<String> members, long points) {
        return pipelined(members, (pipeline, member) -> pipeline.zincrby(key, (double) points, member)).stream()
                .map(Double::longValue)
                .toList();
    }

    @Override
    public Standing entry(String member) {
        try (Pipeline pipeline = jedis.pipelined()) {
            Response<Long> rank = pipeline.zrevrank(key, member);
            Response<Double> score = pipeline.zscore(key, member);
            pipeline.sync();
            return new Standing(member, rank.get() + 1, score.get().longValue());
        }
    }

    @Override
    public List<Standing> entriesWithPages(List<String> members) {
        List<Response<Long>> ranks = new ArrayList<>(members.size());
        List<Double> scores = pipelined(members, (pipeline, member) -> {
            ranks.add(pipeline.zrevrank(key, member));
            return pipeline.zscore(key, member);
        });
        return Standing.of(members, i -> ranks.get(i).get(), scores::get);
    }

    @Override
    @SuppressWarnings("deprecation") // ZREVRANGE is what such code calls; ZRANGE REV runs the same code in Redis.
    public List<Standing> page(int number, int size) {
        int offset = (number - 1) * size;
        return Standing.numbered(
                offset, jedis.zrevrangeWithScores(key, offset, offset + size - 1L), Tuple::getElement, Tuple::getScore);
    }

    @Override
    public List<Standing> among(List<String> members) {
        return Standing.sorted(members, pipelined(members, (pipeline, member) -> pipeline.zscore(key, member)));
    }

    /** As {@link #among}, with one {@code ZMSCORE}. */
    public List<Standing> amongInOneCommand(List<String> members) {
        return Standing.sorted(members, jedis.zmscore(key, members.toArray(String[]::new)));
    }

    private List<Double> pipelined(List<String> members, BiFunction<Pipeline, String, Response<Double>> command) {
        try (Pipeline pipeline = jedis.pipelined()) {
            List<Response<Double>> replies = members.stream()
                    .map(member -> command.apply(pipeline, member))
                    .toList();
            pipeline.sync();
            return replies.stream().map(Response::get).toList();
        }
    }
}
