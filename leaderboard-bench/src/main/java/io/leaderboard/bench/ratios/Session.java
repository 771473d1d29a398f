package io.leaderboard.bench.ratios;

import io.leaderboard.bench.clients.JedisPeer;
import io.leaderboard.bench.clients.RedissonPeer;
import io.leaderboard.redis.RedisStore;
import io.lettuce.core.RedisClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One process's clients of the server, each opened when first needed. */
final class Session implements AutoCloseable {
    private final String uri;
    private final List<AutoCloseable> owned = new ArrayList<>();
    private final int members;
    private final Map<Class<?>, AutoCloseable> clients = new HashMap<>();

    Session(String uri, int members) {
        this.uri = uri;
        this.members = members;
    }

    String uri() {
        return uri;
    }

    int members() {
        return members;
    }

    RedisStore store() {
        return shared(RedisStore.class, () -> RedisStore.connect(uri));
    }

    RedisClient lettuce() {
        return shared(RedisClient.class, () -> RedisClient.create(uri));
    }

    redis.clients.jedis.RedisClient jedis() {
        return shared(redis.clients.jedis.RedisClient.class, () -> JedisPeer.connect(uri));
    }

    RedissonPeer redisson() {
        return shared(RedissonPeer.class, () -> new RedissonPeer(uri, Dataset.PLAIN.name()));
    }

    /** Returns the session's one client of this type, and closes it with the session. */
    synchronized <T extends AutoCloseable> T shared(Class<T> type, Supplier<T> open) {
        if (!clients.containsKey(type)) {
            clients.put(type, own(open.get()));
        }
        return type.cast(clients.get(type));
    }

    /** Closes a client with the session. */
    synchronized <T extends AutoCloseable> T own(T client) {
        owned.add(client);
        return client;
    }

    @Override
    public synchronized void close() {
        for (AutoCloseable client : owned) {
            try {
                client.close();
            } catch (Exception e) {
                throw new IllegalStateException(
                        "could not close " + client.getClass().getName(), e);
            }
        }
    }
}
