package io.leaderboard.service;

import static java.util.Objects.requireNonNull;

import io.leaderboard.watch.BoardWatch;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Flow;
import java.util.function.Function;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** One watch of the top 100 for each board, shared by all its connections. */
@Component
final class Feeds {
    private static final int TOP = 100;

    /** A board's messages in one mode. */
    interface Feed {
        /** Starts sending, and returns what to run when the connection ends. */
        Runnable attach(Client.Connection connection);
    }

    private record Watched(BoardWatch watch, Messages messages) {}

    private final Map<String, Watched> watched = new HashMap<>();
    private final Boards boards;
    private final int maxSubscribers;
    private final Executor pings;

    Feeds(Boards boards, RankProperties properties) {
        this.boards = boards;
        maxSubscribers = properties.maxSubscribers();
        boards.byName()
                .values()
                .forEach(board -> watched.put(board.name(), new Watched(BoardWatch.of(board, TOP), new Messages())));
        CustomizableThreadFactory threads = new CustomizableThreadFactory("ping-");
        threads.setDaemon(true);
        pings = Executors.newCachedThreadPool(threads);
    }

    /** Refuses a request that cannot be served while an HTTP answer is still possible. */
    Feed open(Query query) {
        String rankKey = query.required("rankKey");
        String mode = query.optional("mode");
        Watched board = requireNonNull(watched.get(boards.named(rankKey).name()));
        if (subscribers() >= maxSubscribers) {
            throw new Refusal(HttpStatus.TOO_MANY_REQUESTS, "this instance has its " + maxSubscribers + " subscribers");
        }
        return switch (mode == null ? "page" : mode) {
            case "page" -> feed(board.watch().pages(), board.messages()::whole);
            case "diff" -> feed(board.watch().differences(), board.messages()::difference);
            default -> throw Refusal.badRequest("mode must be page or diff, but is '" + mode + "'");
        };
    }

    int subscribers() {
        return watched.values().stream()
                .mapToInt(board -> board.watch().subscribers())
                .sum();
    }

    /** Ahead of the server's graceful shutdown, which would wait for streams that never end. */
    @EventListener(ContextClosedEvent.class)
    void close() {
        watched.values().forEach(board -> board.watch().close());
    }

    private <T> Feed feed(Flow.Publisher<T> publisher, Function<T, String> message) {
        return connection -> {
            Client<T> client = new Client<>(connection, message, pings);
            publisher.subscribe(client);
            return client::cancel;
        };
    }
}
