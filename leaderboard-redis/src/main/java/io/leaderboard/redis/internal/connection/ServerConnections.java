package io.leaderboard.redis.internal.connection;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The connections to one primary, which is found by its address or through Sentinel. */
final class ServerConnections implements Connections, Primary {
    private final String address;
    private final Runnable release;
    private final @Nullable SentinelWatch sentinel;
    private final Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> dial;
    private final Protection protection;
    private final Replicas replicas;
    private final Throttle openings = new Throttle(Duration.ofMillis(100));

    /** The first dialer is for plain calls. A second one is added when a call first has to wait for replicas. */
    private final List<Dialer> dialers = new CopyOnWriteArrayList<>();

    private @Nullable CompletableFuture<StatefulRedisConnection<byte[], byte[]>> spare;
    private boolean closed;

    private ServerConnections(RedisClient client, RedisURI uri, String address, Settings settings, Runnable release) {
        this.address = address;
        this.release = release;
        sentinel = uri.getSentinels().isEmpty() ? null : new SentinelWatch(client, uri);
        dial = () -> new SentinelOrder(client, uri)
                .answeringFirst()
                .thenCompose(ordered -> client.connectAsync(ByteArrayCodec.INSTANCE, ordered));
        protection = new Protection(settings.listener());
        replicas = Replicas.of(settings, this, protection);
    }

    /** Connects. {@code release} shuts down what the store created. If connecting fails, the caller must run it. */
    static ServerConnections open(
            RedisClient client, RedisURI uri, String address, Settings settings, Runnable release) {
        ServerConnections connections = new ServerConnections(client, uri, address, settings, release);
        try {
            connections.connect();
            return connections;
        } catch (RuntimeException e) {
            connections.disconnect();
            throw e;
        }
    }

    private void connect() {
        if (sentinel != null) {
            sentinel.start();
        }
        Supplier<CompletableFuture<Boolean>> replaced =
                () -> sentinel == null ? completedFuture(false) : sentinel.hasMoved();
        add(dial.get().join(), server -> NodeConnection.plain(server, replicas, new RoleCheck(server, replaced)));
        if (replicas.needed() > 0) {
            addDurable().join();
        }
    }

    private CompletableFuture<Void> addDurable() {
        return dialers.size() > 1
                ? Futures.done()
                : dial.get().thenAccept(first -> add(first, server -> NodeConnection.durable(server, replicas)));
    }

    private synchronized void add(
            StatefulRedisConnection<byte[], byte[]> first,
            Function<StatefulRedisConnection<byte[], byte[]>, NodeConnection> wrap) {
        if (closed) {
            Futures.onEnd(first.closeAsync(), (ignored, failure) -> {});
            return;
        }
        dialers.add(new Dialer(first, dial, wrap, this::rejoin));
    }

    NodeConnection plain() {
        return dialers.get(0).connection();
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public @Nullable NodeConnection toPrimary(byte[] key, boolean confirmed) {
        followSentinel();
        if (!confirmed || replicas.needed() == 0) {
            return plain();
        }
        if (dialers.size() == 1) {
            openings.offer(this::addDurable);
            return null;
        }
        return dialers.get(1).connection();
    }

    @Override
    public List<String> unprotected() {
        return protection.unprotected();
    }

    @Override
    public void stalled() {
        followSentinel();
    }

    @Override
    public void misled(NodeConnection connection) {
        dialers.forEach(dialer -> dialer.leave(connection, () -> true));
    }

    @Override
    public void silent(NodeConnection connection) {
        long replies = connection.replies();
        dialers.forEach(dialer -> dialer.leave(connection, () -> connection.replies() == replies));
    }

    /** When one connection may have changed its server, the other follows, so that reads go where the writes go. */
    private void rejoin(Dialer moved) {
        dialers.stream().filter(dialer -> !dialer.equals(moved)).forEach(Dialer::outdate);
    }

    private void followSentinel() {
        if (sentinel != null) {
            sentinel.poll(this::reconnect);
        }
    }

    /** Returns whether every connection has been replaced. */
    private CompletableFuture<Boolean> reconnect() {
        return Futures.each(
                        dialers.size(),
                        i -> dialers.get(i).replace(dialers.get(i).connection(), () -> true))
                .thenApply(replaced -> !replaced.contains(false));
    }

    @Override
    public CompletableFuture<Listed> listedReplicas() {
        return sentinel == null ? completedFuture(Listed.NONE) : sentinel.listedReplicas();
    }

    /** New connections lead to the server that the Sentinels agree on, or to which the address points now. */
    @Override
    public CompletableFuture<?> checkStillPrimary() {
        return (sentinel == null ? Futures.done() : sentinel.checkNoFailover())
                .thenCompose(ignored -> reconnect())
                .thenAccept(replaced -> {
                    if (!replaced) {
                        throw new RedisConnectionException("the store is reconnecting");
                    }
                });
    }

    @Override
    public synchronized CompletableFuture<StatefulRedisConnection<byte[], byte[]>> spare(boolean renew) {
        if (closed) {
            return failedFuture(Failures.ofClosing(false));
        }
        if (spare == null || renew || spare.isCompletedExceptionally()) {
            closeSpare();
            spare = dial.get();
        }
        return spare;
    }

    private synchronized void closeSpare() {
        if (spare != null) {
            Futures.onEnd(spare.thenCompose(StatefulRedisConnection::closeAsync), (ignored, failure) -> {});
        }
    }

    @Override
    public void close() {
        try {
            disconnect();
        } finally {
            release.run();
        }
    }

    private void disconnect() {
        synchronized (this) {
            closed = true;
            closeSpare();
        }
        if (sentinel != null) {
            sentinel.close();
        }
        Futures.forAll(dialers, Dialer::close).join();
    }
}
