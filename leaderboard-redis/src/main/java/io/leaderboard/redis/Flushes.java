package io.leaderboard.redis;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Makes one system call of the commands that are sent together, such as a read's call to each shard. */
final class Flushes extends FlushConsolidationHandler {
    private static final ThreadLocal<@Nullable Executor> READING = new ThreadLocal<>();

    Flushes() {
        super(DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES, true);
    }

    /**
     * Runs a task once the commands that this thread has sent are on their way. Those sent while handling a reply are
     * held back until the end of the read, and the server should not stand idle while callers are woken.
     */
    static void afterwards(Runnable task) {
        Executor loop = READING.get();
        if (loop == null) {
            task.run();
        } else {
            loop.execute(task);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        READING.set(context.executor());
        try {
            super.channelRead(context, message);
        } finally {
            READING.set(null);
        }
    }
}
