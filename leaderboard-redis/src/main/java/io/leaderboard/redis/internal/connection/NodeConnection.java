package io.leaderboard.redis.internal.connection;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisConnectionStateListener;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.BaseRedisAsyncCommands;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.protocol.RedisCommand;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection to one primary. If a key moves to another connection, the calls that wait for it are sent again. */
public final class NodeConnection {
    public final BaseRedisAsyncCommands<byte[], byte[]> commands;
    public final Replicas replicas;
    public final CallLimiter limiter = new CallLimiter();

    private final BooleanSupplier open;
    private final Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> direct;
    private final @Nullable ReplicaWait wait;
    private final @Nullable RoleCheck role;
    private final AtomicLong replies = new AtomicLong();
    private volatile Object socket = new Object();

    private NodeConnection(
            BaseRedisAsyncCommands<byte[], byte[]> commands,
            BooleanSupplier open,
            Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> direct,
            Replicas replicas,
            @Nullable ReplicaWait wait,
            @Nullable RoleCheck role) {
        this.commands = commands;
        this.open = open;
        this.direct = direct;
        this.replicas = replicas;
        this.wait = wait;
        this.role = role;
    }

    /** Returns a connection on which Lettuce routes calls and follows redirects. A cluster's replica redirects them too. */
    static NodeConnection routed(
            StatefulRedisClusterConnection<byte[], byte[]> cluster,
            Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> direct,
            Replicas replicas) {
        // A cluster connection's own state says nothing about the node that a command goes to.
        return new NodeConnection(cluster.async(), () -> true, direct, replicas, null, null);
    }

    static NodeConnection plain(StatefulRedisConnection<byte[], byte[]> server, Replicas replicas, RoleCheck role) {
        return on(server, replicas, null, role);
    }

    /** Returns a connection for calls that wait for replicas. A replica refuses {@code WAIT}, so it needs no other check. */
    static NodeConnection durable(StatefulRedisConnection<byte[], byte[]> server, Replicas replicas) {
        return on(server, replicas, new ReplicaWait(server, replicas), null);
    }

    private static NodeConnection on(
            StatefulRedisConnection<byte[], byte[]> server,
            Replicas replicas,
            @Nullable ReplicaWait wait,
            @Nullable RoleCheck role) {
        CompletableFuture<StatefulRedisConnection<byte[], byte[]>> direct = completedFuture(server);
        NodeConnection node = new NodeConnection(server.async(), server::isOpen, () -> direct, replicas, wait, role);
        server.addListener(new RedisConnectionStateListener() {
            @Override
            public void onRedisDisconnected(RedisChannelHandler<?, ?> broken) {
                node.socket = new Object();
            }
        });
        return node;
    }

    /** Returns whether a command would go out now rather than wait in Lettuce's buffer. */
    public boolean isOpen() {
        return open.getAsBoolean();
    }

    /**
     * Sends commands in order and with one system call, or throws if the node is not connected yet. They follow no
     * redirect. Lettuce's cluster connection would block here until it has connected, even on its own event loop.
     */
    public void dispatch(List<? extends RedisCommand<byte[], byte[], ?>> together) {
        CompletableFuture<StatefulRedisConnection<byte[], byte[]>> server = direct.get();
        if (!server.isDone()) {
            throw new RedisConnectionException("not connected");
        }
        server.join().dispatch(together);
    }

    /** Returns the connection for commands that have no key to be routed by. */
    CompletableFuture<StatefulRedisConnection<byte[], byte[]>> direct() {
        return Futures.done().thenCompose(ignored -> direct.get());
    }

    /** Identifies the current socket. Lettuce silently moves unanswered commands to a new one, perhaps to another server. */
    public Object socket() {
        return socket;
    }

    /** Returns whether a call that is sent now can be confirmed by replicas, if it writes something. */
    public boolean waitsForReplicas() {
        return wait != null && replicas.needed() > 0;
    }

    /** Call it just after sending a read. The future fails unless the server is the primary. It must not be cancelled. */
    public CompletableFuture<Void> checkRole() {
        return role == null ? Futures.done() : role.ask(socket);
    }

    /**
     * Completes once the replicas have an answered call. If it fails, the call has to be sent again.
     *
     * @param sentOn the socket from before the call was sent, because {@code WAIT} covers only the writes of its own
     * @param waits whether {@link #waitsForReplicas} was true then
     */
    public CompletableFuture<Void> confirm(Object sentOn, boolean waits) {
        return replicas.count(this).thenCompose(ignored -> {
            if (waits && wait != null) {
                return wait.confirm(() -> checkSocket(sentOn));
            }
            return replicas.needed() == 0 ? Futures.done() : failedFuture(replicas.unconfirmed());
        });
    }

    private void checkSocket(Object sentOn) {
        if (!sentOn.equals(socket) || !isOpen()) {
            throw new RedisConnectionException("the connection broke before replicas had confirmed");
        }
    }

    public void countReply() {
        replies.incrementAndGet();
    }

    public long replies() {
        return replies.get();
    }
}
