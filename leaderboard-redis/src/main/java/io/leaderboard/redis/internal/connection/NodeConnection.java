package io.leaderboard.redis.internal.connection;

import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.BaseRedisAsyncCommands;
import io.lettuce.core.protocol.RedisCommand;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A connection to one primary. If a key moves to another connection, the calls that wait for it are sent again. */
public final class NodeConnection {
    public final BaseRedisAsyncCommands<byte[], byte[]> commands;

    /** This is null unless the connection is for durable calls. */
    public final @Nullable ReplicaWait replicas;

    public final CallLimiter limiter = new CallLimiter();

    private final StatefulConnection<byte[], byte[]> connection;
    private final BooleanSupplier open;
    private final AtomicLong replies = new AtomicLong();

    NodeConnection(
            StatefulConnection<byte[], byte[]> connection,
            BaseRedisAsyncCommands<byte[], byte[]> commands,
            BooleanSupplier open,
            @Nullable ReplicaWait replicas) {
        this.connection = connection;
        this.commands = commands;
        this.open = open;
        this.replicas = replicas;
    }

    static NodeConnection plain(StatefulRedisConnection<byte[], byte[]> connection) {
        return new NodeConnection(connection, connection.async(), connection::isOpen, null);
    }

    static NodeConnection durable(StatefulRedisConnection<byte[], byte[]> connection, Settings settings) {
        return new NodeConnection(
                connection, connection.async(), connection::isOpen, ReplicaWait.on(connection, settings));
    }

    /** Returns whether a command would go out now rather than wait in Lettuce's buffer. */
    public boolean isOpen() {
        return open.getAsBoolean();
    }

    /** Sends commands with one system call. */
    public void dispatch(List<? extends RedisCommand<byte[], byte[], ?>> together) {
        connection.dispatch(together);
    }

    public void countReply() {
        replies.incrementAndGet();
    }

    public long replies() {
        return replies.get();
    }
}
