package io.leaderboard.redis.internal.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisException;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.CommandOutput;
import io.lettuce.core.protocol.CommandType;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that a read was answered by a primary. A server that has become a replica keeps its connections, and answers
 * with data that may be old. The question is {@code HELLO}, which every user may ask. It follows the read on the same
 * connection, and the reads of a few milliseconds share it.
 */
final class RoleCheck {
    private static final long SHARED_FOR = TimeUnit.MILLISECONDS.toNanos(5);

    /** The server that answered is not the primary. */
    static final class NotPrimary extends RedisException {
        private static final long serialVersionUID = 1;

        NotPrimary() {
            super("the server is a replica, or is becoming one, so its data may be old; the store needs the primary");
        }
    }

    private record Question(Object socket, long at, CompletableFuture<Void> answer) {}

    private final StatefulRedisConnection<byte[], byte[]> connection;
    private final Supplier<CompletableFuture<Boolean>> replaced;
    private volatile @Nullable Question last;
    private volatile boolean refused;

    /** @param replaced tells whether Sentinel names another server */
    RoleCheck(StatefulRedisConnection<byte[], byte[]> connection, Supplier<CompletableFuture<Boolean>> replaced) {
        this.connection = connection;
        this.replaced = replaced;
    }

    /** The future is shared, and fails unless the server is the primary. */
    CompletableFuture<Void> ask(Object socket) {
        long now = System.nanoTime();
        Question known = last;
        if (known == null || !known.socket.equals(socket) || now - known.at >= SHARED_FOR) {
            known = new Question(socket, now, isReplica().thenAcceptBoth(replaced.get(), (replica, former) -> {
                if (replica || former) {
                    throw new NotPrimary();
                }
            }));
            last = known;
        }
        return known.answer;
    }

    private CompletableFuture<Boolean> isReplica() {
        if (refused) {
            return completedFuture(false);
        }
        return Futures.done()
                .thenCompose(ignored -> connection.async().dispatch(CommandType.HELLO, new IsReplica()))
                .exceptionallyCompose(failure -> {
                    // A proxy may not know the command. It then has to find the primary itself.
                    refused = Failures.isRefusal(failure);
                    return refused ? completedFuture(false) : failedFuture(failure);
                });
    }

    private static final class IsReplica extends CommandOutput<byte[], byte[], Boolean> {
        private boolean roleIsNext;

        IsReplica() {
            super(ByteArrayCodec.INSTANCE, false);
        }

        @Override
        public void set(@Nullable ByteBuffer bytes) {
            String text = bytes == null ? "" : UTF_8.decode(bytes).toString();
            if (roleIsNext) {
                output = text.equals("replica");
            }
            roleIsNext = text.equals("role");
        }

        @Override
        public void set(long integer) {}
    }
}
