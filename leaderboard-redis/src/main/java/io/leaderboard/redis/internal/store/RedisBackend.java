package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.calls.Backlogs;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Scheduler;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.Nodes;
import io.leaderboard.redis.internal.batch.Batcher;
import io.leaderboard.redis.internal.connection.ClusterConnections;
import io.leaderboard.redis.internal.connection.Connections;
import io.leaderboard.redis.internal.connection.Settings;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Admission;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.ServerClock;
import io.leaderboard.redis.internal.script.Watchdog;

/** Puts the Redis store together. */
public record RedisBackend(Backend parts, Scripts scripts) {
    public static RedisBackend open(Connections connections, Settings settings) {
        Scripts scripts = new Scripts(connections, new Watchdog(), new Admission(settings.maxPending()), settings);
        RedisBackend backend = new RedisBackend(partsOn(scripts), scripts);
        try {
            // Reading the time also checks now, and not at the first write, that this user may run scripts on the keys.
            Futures.await(backend.parts.time().refresh());
            return backend;
        } catch (RuntimeException e) {
            backend.close();
            throw e;
        }
    }

    private static Backend partsOn(Scripts scripts) {
        Connections connections = scripts.connections();
        Settings settings = scripts.settings();
        Keys keys = new Keys(settings.keyPrefix());
        ServerClock clock = new ServerClock(scripts, keys);
        Nodes nodes = connections instanceof ClusterConnections cluster ? new ClusterNodes(cluster, keys) : Nodes.ONE;
        SeenShards seen = new SeenShards(scripts, keys, nodes, clock);
        return new Backend(
                new RedisShards(scripts, keys, seen, new Batcher(scripts, keys, clock, seen)),
                new RedisAdmin(scripts, keys, nodes),
                new RedisTables(scripts, keys, seen),
                new RedisMoves(scripts, keys),
                new RedisChangeFeed(scripts, keys, seen),
                new RedisRegistry(scripts, keys),
                new RedisLeases(scripts, keys),
                new RedisSnapshots(scripts, keys),
                new RedisFriends(scripts, keys, nodes),
                new RedisQuotas(scripts, keys),
                new RedisSeats(scripts, keys),
                new RedisRosters(scripts, keys),
                new RedisCheckpoints(scripts, keys, connections instanceof ClusterConnections),
                clock,
                nodes,
                new Scheduler(/* storeHasIo= */ true),
                new Backlogs(settings.maxPending()));
    }

    public void close() {
        parts.scheduler().close();
        parts.shards().memory().close();
        if (scripts.admission().closeAndDrain(scripts.timeout())) {
            scripts.watchdog().close();
            scripts.connections().close();
        }
    }
}
