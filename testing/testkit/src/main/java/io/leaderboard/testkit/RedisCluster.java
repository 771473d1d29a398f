package io.leaderboard.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real cluster of three primaries, each with a third of the slots. It needs a server binary; see {@link RedisServer}. */
public final class RedisCluster implements AutoCloseable {
    private static final int NODES = 3;
    private static final int SLOTS = 16_384;
    private static @Nullable RedisCluster shared;

    private final List<RedisServer> nodes;
    private final List<RedisServer> replicas = new ArrayList<>();
    private final List<FaultProxy> proxies = new ArrayList<>();
    private final String[] arguments;

    private RedisCluster(List<RedisServer> nodes, String[] arguments) {
        this.nodes = nodes;
        this.arguments = arguments;
    }

    /** Returns the cluster that this JVM's tests share. Use a key prefix of your own, and never flush, stop or configure it. */
    public static synchronized RedisCluster shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    /** Starts a cluster for the caller to close, giving each node these arguments. */
    public static RedisCluster start(String... arguments) {
        return start(NODES, arguments);
    }

    /** Starts a cluster with this many primaries. */
    public static RedisCluster start(int primaries, String... arguments) {
        List<RedisServer> nodes = IntStream.range(0, primaries)
                .mapToObj(index -> startNode(index, primaries, arguments))
                .toList();
        for (int i = 0; i < primaries; i++) {
            RedisServer next = nodes.get((i + 1) % primaries);
            nodes.get(i).ok("CLUSTER", "MEET", next.host(), Integer.toString(next.port()));
        }
        for (RedisServer node : nodes) {
            Await.until(
                    "the cluster has formed", () -> node.cli("CLUSTER", "INFO").contains("cluster_state:ok"));
        }
        return new RedisCluster(nodes, arguments);
    }

    private static RedisServer startNode(int index, int primaries, String... arguments) {
        RedisServer node = RedisServer.startProcess(join(Stream.of("--cluster-enabled", "yes"), Stream.of(arguments)));
        node.ok("CLUSTER", "SET-CONFIG-EPOCH", Integer.toString(index + 1));
        IntStream slots = IntStream.range(index * SLOTS / primaries, (index + 1) * SLOTS / primaries);
        node.ok(join(Stream.of("CLUSTER", "ADDSLOTS"), slots.mapToObj(Integer::toString)));
        return node;
    }

    private static String[] join(Stream<String> first, Stream<String> rest) {
        return Stream.concat(first, rest).toArray(String[]::new);
    }

    /** Gives a primary a replica, which closes with the cluster, and waits until it is in step. */
    public RedisServer addReplica(RedisServer primary) {
        RedisServer replica =
                RedisServer.startProcess(join(Stream.of("--cluster-enabled", "yes"), Stream.of(arguments)));
        replicas.add(replica);
        String id = primary.cli("CLUSTER", "MYID");
        replica.ok("CLUSTER", "MEET", primary.host(), Integer.toString(primary.port()));
        Await.until(
                "the replica follows",
                () -> replica.cli("CLUSTER", "REPLICATE", id).equals("OK"));
        primary.awaitInStep(replica);
        return replica;
    }

    /** Waits until every primary knows a replica as one, since they elect only such a node. */
    public void awaitKnown(RedisServer replica) {
        String id = replica.cli("CLUSTER", "MYID");
        for (RedisServer node : nodes) {
            Await.until(
                    "the replica is known",
                    () -> node.cli("CLUSTER", "NODES")
                            .lines()
                            .anyMatch(line -> line.startsWith(id) && line.contains("slave")));
        }
    }

    /** Puts a proxy, which closes with the cluster, before each of the {@link #nodes()}, and has clients sent to it. */
    public List<FaultProxy> announceProxies() {
        for (RedisServer node : nodes) {
            FaultProxy proxy = FaultProxy.to(node);
            proxies.add(proxy);
            node.ok("CONFIG", "SET", "cluster-announce-port", Integer.toString(proxy.port()));
        }
        for (RedisServer node : Stream.concat(nodes.stream(), replicas.stream()).toList()) {
            Await.until("the proxies are known", () -> {
                String known = node.cli("CLUSTER", "NODES");
                return proxies.stream().allMatch(proxy -> known.contains(":" + proxy.port() + "@"));
            });
        }
        return List.copyOf(proxies);
    }

    /** Moves a slot to the next node, one key at a time, as resharding does. */
    public void moveToNextNode(int number, RedisServer from) {
        String slot = Integer.toString(number);
        RedisServer to = nodes.get((nodes.indexOf(from) + 1) % nodes.size());
        String target = to.cli("CLUSTER", "MYID");
        to.ok("CLUSTER", "SETSLOT", slot, "IMPORTING", from.cli("CLUSTER", "MYID"));
        from.ok("CLUSTER", "SETSLOT", slot, "MIGRATING", target);
        for (String key :
                from.cli("CLUSTER", "GETKEYSINSLOT", slot, "1000").lines().toList()) {
            from.ok("MIGRATE", to.host(), Integer.toString(to.port()), key, "0", "10000");
        }
        to.ok("CLUSTER", "SETSLOT", slot, "NODE", target);
        nodes.forEach(node -> node.ok("CLUSTER", "SETSLOT", slot, "NODE", target));
    }

    /** Returns the three nodes that started as primaries. */
    public List<RedisServer> nodes() {
        return nodes;
    }

    /** Returns the first node's URI. */
    public String uri() {
        return nodes.get(0).uri();
    }

    /** Returns every node's URI. */
    public String[] uris() {
        return nodes.stream().map(RedisServer::uri).toArray(String[]::new);
    }

    @Override
    public void close() {
        proxies.forEach(FaultProxy::close);
        replicas.forEach(RedisServer::close);
        nodes.forEach(RedisServer::close);
    }
}
