package io.leaderboard.redis.internal.loss;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Nodes;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.redis.internal.connection.NodeConnection;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Invocation;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Pipeline;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.ServerClock;
import io.lettuce.core.protocol.CommandType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Asks shards how far they have come, and learns from their answers when a node has a new server process. */
final class Prober {
    private record Server(String id, long sinceNanos) {}

    final ServerClock clock;
    private final Scripts scripts;
    private final Keys keys;
    private final Nodes nodes;
    private final long createdNanos = System.nanoTime();
    private final ConcurrentMap<Integer, Server> servers = new ConcurrentHashMap<>();
    private volatile boolean hasMetReplicas;

    Prober(Scripts scripts, Keys keys, Nodes nodes, ServerClock clock) {
        this.scripts = scripts;
        this.keys = keys;
        this.nodes = nodes;
        this.clock = clock;
    }

    /** Asks with one plain command, which is cheap. A replica or a former primary may answer it, so it proves no loss. */
    CompletableFuture<Probe> glance(Shard shard, String writer) {
        long millis = clock.now();
        long nanos = System.nanoTime();
        List<byte[]> fields = Stream.of("owner", "version", writer)
                .map(field -> field.getBytes(UTF_8))
                .toList();
        Pipeline command = new Pipeline(shard.board())
                .add(CommandType.HMGET, keys.of(shard.id()).state(), fields);
        return new Invocation(scripts, command, scripts.deadline()).start().thenApply(reply -> {
            if (!Replies.isPresent(reply, 0)
                    || !Replies.isPresent(reply, 1)
                    || !Owners.isSameBoard(Replies.text(reply, 0), shard.owner())) {
                return new Probe(Probe.ABSENT, 0, millis, nanos);
            }
            long sequence = Replies.isPresent(reply, 2)
                    ? (long) ByteBuffer.wrap(Replies.bytes(reply, 2)).getDouble()
                    : 0;
            return new Probe(Replies.field(reply, 1), sequence, millis, nanos);
        });
    }

    /** Asks the server that takes the shard's writes. A user who may not write asks the one that it reads from. */
    CompletableFuture<Probe> ask(Shard shard, String writer) {
        Args args = Args.on(keys, shard).add(writer);
        return scripts.runConfirmed(Script.PROBE, args)
                .exceptionallyCompose(failure -> Futures.unwrap(failure) instanceof StoreException store
                                && store.reason() == StoreException.Reason.REFUSED
                        ? scripts.run(Script.PROBE, args)
                        : CompletableFuture.failedFuture(failure))
                .thenApply(reply -> {
                    lookForReplicas(shard);
                    meet(nodeOf(shard), Replies.text(reply, 3), Replies.number(reply, 4));
                    long millis = Replies.number(reply, 2);
                    return new Probe(Replies.number(reply, 0), Replies.number(reply, 1), millis, System.nanoTime());
                });
    }

    int nodeOf(Shard shard) {
        return nodes.of(shard.id());
    }

    /**
     * Returns whether writes may wait for replicas. Once true it stays so, because an answer of a former primary can arrive
     * after the store has moved to one without replicas.
     */
    boolean awaitsReplicas(Shard shard) {
        boolean isKnown = hasMetReplicas || lookForReplicas(shard);
        return hasMetReplicas || !isKnown;
    }

    /** Returns false if the shard's primary or its replicas are not known just now. */
    private boolean lookForReplicas(Shard shard) {
        NodeConnection primary =
                scripts.connections().toPrimary(keys.of(shard.id()).state(), false);
        if (primary != null && primary.replicas.needed() > 0) {
            hasMetReplicas = true;
        }
        return primary != null && primary.replicas.isKnown();
    }

    /** Returns true also if the server does not tell its id. */
    boolean mayHaveChangedSince(Shard shard, long nanos) {
        Server server = servers.get(nodeOf(shard));
        return server == null || server.id.isEmpty() || server.sinceNanos - nanos > 0;
    }

    OptionalLong lastChangeNanos() {
        return servers.values().stream()
                .mapToLong(Server::sinceNanos)
                .reduce((one, other) -> one - other > 0 ? one : other);
    }

    /** The uptime is off by up to a second. A first server that may be older than the store counts as being so. */
    private void meet(int node, String id, long uptimeSeconds) {
        long now = System.nanoTime();
        long earliestStart = now - TimeUnit.SECONDS.toNanos(uptimeSeconds + 1);
        long latestStart = now - TimeUnit.SECONDS.toNanos(Math.max(0, uptimeSeconds - 1));
        servers.compute(node, (ignored, known) -> {
            if (known != null) {
                return known.id.equals(id) ? known : new Server(id, now);
            }
            boolean isOlder = id.isEmpty() || earliestStart - createdNanos < 0;
            return new Server(id, isOlder && latestStart - createdNanos > 0 ? createdNanos : latestStart);
        });
    }
}
