package io.leaderboard.redis.internal;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Joins commands that are sent together into one system call, such as the calls of one read to all shards. */
public final class Flushes extends FlushConsolidationHandler {
    private static final ThreadLocal<@Nullable Executor> READING = new ThreadLocal<>();

    Flushes() {
        super(DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES, true);
    }

    /**
     * Runs a task after this thread's commands have been flushed. Netty holds back commands that are sent while it
     * handles a reply. Flushing them first keeps the server busy while the task wakes callers.
     *
     * @param hasSent whether this thread has sent a command; if not, the task runs at once
     */
    public static void afterwards(boolean hasSent, Runnable task) {
        Executor loop = hasSent ? READING.get() : null;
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
