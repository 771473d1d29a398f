package io.leaderboard.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.WebSocket;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The messages of an event stream or a WebSocket, without the pings. */
final class Inbox implements Flow.Subscriber<String>, WebSocket.Listener, AutoCloseable {
    final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final StringBuilder parts = new StringBuilder();
    private volatile Runnable hangUp = () -> {};

    JsonNode next() throws InterruptedException {
        String message = messages.poll(60, TimeUnit.SECONDS);
        assertThat(message).as("the next message").isNotNull();
        return JsonMapper.shared().readTree(message);
    }

    private void add(String message) {
        if (!message.equals(Messages.PING)) {
            messages.add(message);
        }
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        hangUp = subscription::cancel;
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(String line) {
        if (line.startsWith("data:")) {
            add(line.substring("data:".length()).strip());
        }
    }

    @Override
    public void onError(Throwable failure) {
        ended.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        ended.complete(null);
    }

    @Override
    public void onOpen(WebSocket socket) {
        hangUp = socket::abort;
        socket.request(Long.MAX_VALUE);
    }

    @Override
    public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
        parts.append(text);
        if (last) {
            add(parts.toString());
            parts.setLength(0);
        }
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        onComplete();
        return null;
    }

    @Override
    public void close() {
        hangUp.run();
    }
}
