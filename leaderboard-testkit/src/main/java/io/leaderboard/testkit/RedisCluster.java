package io.leaderboard.testkit;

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

    private RedisCluster(List<RedisServer> nodes) {
        this.nodes = nodes;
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
        List<RedisServer> nodes = IntStream.range(0, NODES)
                .mapToObj(index -> startNode(index, arguments))
                .toList();
        for (int i = 0; i < NODES; i++) {
            RedisServer next = nodes.get((i + 1) % NODES);
            nodes.get(i).ok("CLUSTER", "MEET", next.host(), Integer.toString(next.port()));
        }
        for (RedisServer node : nodes) {
            Await.until(
                    "the cluster has formed", () -> node.cli("CLUSTER", "INFO").contains("cluster_state:ok"));
        }
        return new RedisCluster(nodes);
    }

    private static RedisServer startNode(int index, String... arguments) {
        RedisServer node = RedisServer.startProcess(join(Stream.of("--cluster-enabled", "yes"), Stream.of(arguments)));
        node.ok("CLUSTER", "SET-CONFIG-EPOCH", Integer.toString(index + 1));
        IntStream slots = IntStream.range(index * SLOTS / NODES, (index + 1) * SLOTS / NODES);
        node.ok(join(Stream.of("CLUSTER", "ADDSLOTS"), slots.mapToObj(Integer::toString)));
        return node;
    }

    private static String[] join(Stream<String> first, Stream<String> rest) {
        return Stream.concat(first, rest).toArray(String[]::new);
    }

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
        nodes.forEach(RedisServer::close);
    }
}
