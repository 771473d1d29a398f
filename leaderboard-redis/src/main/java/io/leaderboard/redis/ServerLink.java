package io.leaderboard.redis;

import io.leaderboard.internal.Futures;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The link to one primary, found by its address or through Sentinel. */
final class ServerLink implements Link {
    private final String address;
    private final Runnable release;
    private final @Nullable SentinelWatch sentinel;

    /** The plain line's, then in durable mode the durable line's. */
    private final List<Dialer> dialers = new CopyOnWriteArrayList<>();

    private ServerLink(String address, Runnable release, @Nullable SentinelWatch sentinel) {
        this.address = address;
        this.release = release;
        this.sentinel = sentinel;
    }

    /** Connects. The release shuts down what the store created, and is the caller's to run if this fails. */
    static ServerLink open(RedisClient client, RedisURI uri, String address, Settings settings, Runnable release) {
        SentinelWatch sentinel = uri.getSentinels().isEmpty() ? null : new SentinelWatch(client, uri);
        ServerLink link = new ServerLink(address, release, sentinel);
        Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> dial =
                () -> client.connectAsync(ByteArrayCodec.INSTANCE, uri).toCompletableFuture();
        try {
            if (sentinel != null) {
                sentinel.start();
            }
            link.dialers.add(new Dialer(dial, Line::plain, link::rejoin));
            if (settings.isDurable()) {
                link.dialers.add(new Dialer(dial, connection -> Line.durable(connection, settings), link::rejoin));
            }
            return link;
        } catch (RuntimeException e) {
            link.disconnect();
            throw e;
        }
    }

    Line plain() {
        return dialers.get(0).line();
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public Line line(byte[] key, boolean durable) {
        followSentinel();
        return dialers.get(durable ? 1 : 0).line();
    }

    @Override
    public void stalled() {
        followSentinel();
    }

    @Override
    public void misled(Line line) {
        dialers.forEach(dialer -> dialer.leave(line, () -> true));
    }

    @Override
    public void silent(Line line) {
        long replies = line.replies();
        dialers.forEach(dialer -> dialer.leave(line, () -> line.replies() == replies));
    }

    /** The address may lead elsewhere by now, and reads must go to the server that takes the writes. */
    private void rejoin(Dialer moved) {
        dialers.stream().filter(dialer -> !dialer.equals(moved)).forEach(Dialer::outdate);
    }

    private void followSentinel() {
        if (sentinel != null) {
            sentinel.poll(() -> Futures.each(
                            dialers.size(),
                            i -> dialers.get(i).replace(dialers.get(i).line(), () -> true))
                    .thenApply(replaced -> !replaced.contains(false)));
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
        if (sentinel != null) {
            sentinel.close();
        }
        dialers.forEach(Dialer::close);
    }
}
