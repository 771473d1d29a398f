package io.leaderboard.service;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries a watch to one connection. Sending blocks while the peer is slow, and the watch then skips to its latest. */
final class Client<T> implements Flow.Subscriber<T> {
    /** Server-sent events or a WebSocket. */
    interface Connection {
        void send(String json) throws IOException;

        void close() throws IOException;
    }

    /** Lets each side notice that the other has gone, and keeps proxies from cutting a still board's connection. */
    private static final int PING_SECONDS = 5;

    private final Connection connection;
    private final Function<T, String> message;
    private final Executor pings;

    private volatile Flow.@Nullable Subscription subscription;
    private volatile boolean ended;

    Client(Connection connection, Function<T, String> message, Executor threads) {
        this.connection = connection;
        this.message = message;
        pings = CompletableFuture.delayedExecutor(PING_SECONDS, SECONDS, threads);
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        this.subscription = subscription;
        subscription.request(Long.MAX_VALUE);
        pings.execute(this::ping);
    }

    @Override
    public void onNext(T item) {
        send(message.apply(item));
    }

    @Override
    public void onError(Throwable failure) {
        onComplete();
    }

    @Override
    public void onComplete() {
        cancel();
        try {
            connection.close();
        } catch (IOException | IllegalStateException closedAlready) {
            // There is nobody left to tell.
        }
    }

    /** For a connection that has ended. */
    void cancel() {
        ended = true;
        Flow.Subscription own = subscription;
        if (own != null) {
            own.cancel();
        }
    }

    private void ping() {
        if (!ended) {
            send(Messages.PING);
            pings.execute(this::ping);
        }
    }

    private synchronized void send(String json) {
        try {
            connection.send(json);
        } catch (IOException | IllegalStateException peerGone) {
            onComplete();
        }
    }
}
