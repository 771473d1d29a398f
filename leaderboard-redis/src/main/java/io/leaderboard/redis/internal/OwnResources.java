package io.leaderboard.redis.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import java.time.Duration;

/** The resources of a client that the library creates and shuts down. */
public final class OwnResources {
    private static final Duration LONGEST_RECONNECT_DELAY = Duration.ofMillis(500);

    private final Sockets sockets;
    private final ClientResources resources;

    private OwnResources(ClientResources.Builder builder, NettyCustomizer other) {
        sockets = new Sockets(other);
        resources = builder.nettyCustomizer(sockets)
                .reconnectDelay(Delay.exponential(Duration.ofMillis(1), LONGEST_RECONNECT_DELAY, 2, MILLISECONDS))
                .build();
    }

    public static OwnResources create() {
        return new OwnResources(ClientResources.builder(), new NettyCustomizer() {});
    }

    /** Uses the application's threads, resolvers and customizer, and leaves them running. */
    public static OwnResources sharing(ClientResources theirs) {
        return new OwnResources(
                ClientResources.builder()
                        .eventLoopGroupProvider(theirs.eventLoopGroupProvider())
                        .eventExecutorGroup(theirs.eventExecutorGroup())
                        .timer(theirs.timer())
                        .addressResolverGroup(theirs.addressResolverGroup())
                        .socketAddressResolver(theirs.socketAddressResolver()),
                theirs.nettyCustomizer());
    }

    public ClientResources get() {
        return resources;
    }

    /** Shuts the client down, and then these resources. It waits through interrupts. */
    public void shutDownWith(AbstractRedisClient client) {
        sockets.closeAll();
        try {
            client.shutdownAsync(0, 2, SECONDS).join();
        } finally {
            resources.shutdown(0, 2, SECONDS).awaitUninterruptibly(5, SECONDS);
        }
    }
}
