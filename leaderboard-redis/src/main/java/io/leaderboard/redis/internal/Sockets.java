package io.leaderboard.redis.internal;

import io.lettuce.core.resource.NettyCustomizer;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.ImmediateEventExecutor;

/** Prepares each socket of a client that the library has created, after the application's customizer has. */
final class Sockets implements NettyCustomizer {
    private final NettyCustomizer other;
    private final ChannelGroup open = new DefaultChannelGroup(ImmediateEventExecutor.INSTANCE, true);

    Sockets(NettyCustomizer other) {
        this.other = other;
    }

    /**
     * Closes the open sockets and all later ones. Call it before the client shuts down: Lettuce does not close a socket that is still
     * connecting, and an event loop that is busy when it is shut down can end without closing any.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // An event loop runs its queued tasks before it ends.
    void closeAll() {
        open.close();
    }

    @Override
    public void afterBootstrapInitialized(Bootstrap bootstrap) {
        other.afterBootstrapInitialized(bootstrap);
    }

    @Override
    public void afterChannelInitialized(Channel channel) {
        other.afterChannelInitialized(channel);
        channel.pipeline().addFirst(new Flushes());
        open.add(channel);
    }
}
