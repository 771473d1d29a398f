package io.leaderboard.testkit;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A real primary, its replicas and one Sentinel. It needs a server binary; see {@link RedisServer}. */
public final class RedisSentinel implements AutoCloseable {
    private static final String NAME = "boards";

    private final RedisServer primary = RedisServer.startProcess();
    private final List<RedisServer> replicas;
    private final RedisServer replica;
    private final RedisServer sentinel;

    private RedisSentinel(int count) {
        replicas = Stream.generate(primary::startReplica).limit(count).toList();
        replica = replicas.get(0);
        String config = String.join(
                "\n",
                "sentinel monitor " + NAME + " " + primary.host() + " " + primary.port() + " 1",
                "sentinel down-after-milliseconds " + NAME + " 1500",
                "sentinel failover-timeout " + NAME + " 5000\n");
        sentinel = new RedisServer(new RedisProcess(config, List.of("--sentinel")), List.of());
        Await.until(
                "Sentinel knows the replicas",
                () -> sentinel.cli("SENTINEL", "REPLICAS", NAME).split("master-link-status\nok", -1).length > count);
    }

    /** Starts a primary, one replica and a Sentinel, for the caller to close. */
    public static RedisSentinel start() {
        return start(1);
    }

    /** Starts the servers with this many replicas, of which {@link #replica()} is the first. */
    public static RedisSentinel start(int replicas) {
        return new RedisSentinel(replicas);
    }

    /** Returns the URI that finds the primary through Sentinel. */
    public String uri() {
        return "redis-sentinel://" + sentinel.host() + ":" + sentinel.port() + "?sentinelMasterId=" + NAME;
    }

    /** Returns the server that started as the primary. */
    public RedisServer primary() {
        return primary;
    }

    /** Returns the server that started as the replica. */
    public RedisServer replica() {
        return replica;
    }

    /** Waits until the replica has everything written so far, so that a failover loses nothing. */
    public void awaitReplication() {
        String mark = UUID.randomUUID().toString();
        primary.ok("SET", "replicated", mark);
        Await.until(
                "the replica has caught up",
                () -> replica.cli("GET", "replicated").equals(mark));
    }

    /** Returns the server that Sentinel names as the primary now. */
    public RedisServer namedPrimary() {
        String address = sentinel.cli("SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME);
        return replicas.stream()
                .filter(each -> address.endsWith("\n" + each.port()))
                .findAny()
                .orElse(primary);
    }

    public RedisServer sentinel() {
        return sentinel;
    }

    /** Has Sentinel promote the replica while the primary is up. That goes on taking writes for about ten seconds. */
    public void beginSwitchOver() {
        sentinel.ok("SENTINEL", "FAILOVER", NAME);
    }

    /** Has Sentinel swap the two servers' roles while both are up, as in planned maintenance. */
    public void switchOver() {
        beginSwitchOver();
        Await.until("the old primary is demoted", this::isDemoted);
    }

    private boolean isDemoted() {
        try {
            return primary.cli("ROLE").startsWith("slave");
        } catch (IllegalStateException disconnectedByTheDemotion) {
            return false;
        }
    }

    /** Waits until Sentinel names a replica as the primary, as it does some time after the primary is killed. */
    public void awaitPromotion() {
        Await.until("the replica is promoted", () -> !namedPrimary().equals(primary));
    }

    @Override
    public void close() {
        sentinel.close();
        replicas.forEach(RedisServer::close);
        primary.close();
    }
}
