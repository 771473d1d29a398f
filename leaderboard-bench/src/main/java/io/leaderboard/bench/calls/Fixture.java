package io.leaderboard.bench.calls;

import io.leaderboard.Leaderboard;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.redis.RedisStore;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;

/** A server with the clients and the data of one run. Each board is filled when a row first asks for it. */
final class Fixture implements AutoCloseable {
    /** A Monday. The clock starts at its noon, so that no period ends during a run. */
    static final Instant DAY = Instant.parse("2025-01-06T00:00:00Z");

    final Clock clock = Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), DAY.plusSeconds(12 * 3_600)));
    final Jedis jedis;
    final Probe probe;

    /** Lone calls of a peer go through Lettuce, as the library's do, so that Redis idles about as long between them. */
    final RedisCommands<byte[], byte[]> lettuce;

    private final RedisClient client;
    private final RedisStore store;
    private final Map<String, Leaderboard> boards = new HashMap<>();

    Fixture(String uri) {
        jedis = new Jedis(URI.create(uri), 60_000);
        probe = new Probe(uri);
        client = RedisClient.create(uri);
        lettuce = client.connect(ByteArrayCodec.INSTANCE).sync();
        store = RedisStore.connect(uri);
    }

    Leaderboard board(Variant variant, int size) {
        return boards.computeIfAbsent(variant.name().toLowerCase(Locale.ROOT) + "-" + size, name -> {
            Output.progress("Filling " + name);
            Leaderboard board = variant.configure(Leaderboard.builder(name), size)
                    .clock(clock)
                    .eventIdRetention(Duration.ofHours(1))
                    .manualHousekeeping()
                    .build(store);
            Members.inBatches(
                    0,
                    size,
                    indexes -> board.submitAll(indexes.mapToObj(
                                            index -> variant.submission(Members.id(index), Members.score(index)))
                                    .toList())
                            .forEach(Members::applied));
            return board;
        });
    }

    /** Returns the key of a plain sorted set of the same members. */
    String sortedSet(int size) {
        String key = "plain-" + size;
        if (!jedis.exists(key)) {
            Output.progress("Filling " + key);
            for (int first = 0; first < size; first += 2_000) {
                jedis.zadd(
                        key,
                        IntStream.range(first, Math.min(size, first + 2_000))
                                .boxed()
                                .collect(Collectors.toMap(Members::id, index -> (double) Members.score(index))));
            }
        }
        return key;
    }

    @Override
    public void close() {
        store.close();
        client.shutdown();
        probe.close();
        jedis.close();
    }
}
