package io.leaderboard.redis.internal.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.CommandOutput;
import io.lettuce.core.output.IntegerOutput;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds out whether a server is a node of a cluster. A server that is loading or busy is asked again until the timeout. */
record ClusterProbe(NodeConnection connection, String keyPrefix, Duration timeout) {
    private static final long PAUSE_MILLIS = 50;

    /** With this many keys, no node of a cluster with several nodes owns them all. */
    private static final int KEYS = 32;

    boolean isNode() {
        Throwable refusal = refusalOf(
                () -> send(CommandType.CLUSTER, arguments().add("INFO"), new StatusOutput<>(ByteArrayCodec.INSTANCE)));
        // A cluster node also refuses if the user may not run the command, or if the command has been renamed.
        return refusal == null || redirects();
    }

    /** Returns whether some keys belong to another node. A proxy, or a node that has every slot, serves them all. */
    boolean redirects() {
        Throwable refusal = refusalOf(() -> Futures.each(KEYS, i -> {
            byte[] key = (keyPrefix + ":absent:" + i).getBytes(UTF_8);
            return send(CommandType.EXISTS, arguments().addKey(key), new IntegerOutput<>(ByteArrayCodec.INSTANCE));
        }));
        return refusal != null && Failures.isRedirect(refusal);
    }

    /** Returns the server's permanent error, or null if the command succeeded. Throws if neither happens in time. */
    private @Nullable Throwable refusalOf(Supplier<CompletableFuture<?>> question) {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (true) {
            try {
                question.get()
                        .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                        .join();
                return null;
            } catch (CompletionException e) {
                Throwable failure = Futures.unwrap(e);
                if (Failures.isRedirect(failure) || !Failures.isPassing(failure)) {
                    return failure;
                }
                if (System.nanoTime() - deadline >= 0) {
                    throw e;
                }
            }
            // Unlike a sleep, this waits through an interrupt, as the rest of connecting does.
            new CompletableFuture<>()
                    .completeOnTimeout(null, PAUSE_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    private static CommandArgs<byte[], byte[]> arguments() {
        return new CommandArgs<>(ByteArrayCodec.INSTANCE);
    }

    private <T> CompletableFuture<T> send(
            CommandType type, CommandArgs<byte[], byte[]> args, CommandOutput<byte[], byte[], T> output) {
        return connection.commands.dispatch(type, output, args).toCompletableFuture();
    }
}
