package io.leaderboard.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.web.socket.CloseStatus;
import org.springframework.web.socket.TextMessage;
import org.springframework.web.socket.WebSocketHandler;
import org.springframework.web.socket.WebSocketSession;
import org.springframework.web.socket.config.annotation.EnableWebSocket;
import org.springframework.web.socket.config.annotation.WebSocketConfigurer;
import org.springframework.web.socket.config.annotation.WebSocketHandlerRegistry;
import org.springframework.web.socket.handler.TextWebSocketHandler;
import org.springframework.web.socket.server.HandshakeInterceptor;

/** The same messages as the event stream. What a client sends is ignored. */
@Configuration(proxyBeanMethods = false)
@EnableWebSocket
final class WebSocketEndpoint extends TextWebSocketHandler implements WebSocketConfigurer, HandshakeInterceptor {
    private static final String FEED = "feed";
    private static final String DETACH = "detach";

    private record Socket(WebSocketSession session) implements Client.Connection {
        @Override
        public void send(String json) throws IOException {
            session.sendMessage(new TextMessage(json));
        }

        @Override
        public void close() throws IOException {
            session.close(CloseStatus.GOING_AWAY);
        }
    }

    private final Feeds feeds;

    WebSocketEndpoint(Feeds feeds) {
        this.feeds = feeds;
    }

    @Override
    public void registerWebSocketHandlers(WebSocketHandlerRegistry registry) {
        registry.addHandler(this, "/api/rank/v1/ws").addInterceptors(this);
    }

    @Override
    public boolean beforeHandshake(
            ServerHttpRequest request, ServerHttpResponse response, WebSocketHandler handler, Map<String, Object> state)
            throws IOException {
        Query query = new Query(((ServletServerHttpRequest) request).getServletRequest());
        try {
            if (!"websocket".equalsIgnoreCase(request.getHeaders().getUpgrade())) {
                throw Refusal.badRequest("this path takes WebSocket connections only");
            }
            state.put(FEED, feeds.open(query));
            return true;
        } catch (Refusal refusal) {
            response.setStatusCode(HttpStatusCode.valueOf(refusal.envelope().code()));
            response.getHeaders().setContentType(MediaType.APPLICATION_JSON);
            response.getBody().write(refusal.envelope().json().getBytes(UTF_8));
            return false;
        }
    }

    @Override
    public void afterHandshake(
            ServerHttpRequest request,
            ServerHttpResponse response,
            WebSocketHandler handler,
            @Nullable Exception failure) {}

    @Override
    public void afterConnectionEstablished(WebSocketSession session) {
        Feeds.Feed feed = (Feeds.Feed) requireNonNull(session.getAttributes().get(FEED));
        session.getAttributes().put(DETACH, feed.attach(new Socket(session)));
    }

    @Override
    public void afterConnectionClosed(WebSocketSession session, CloseStatus status) {
        if (session.getAttributes().get(DETACH) instanceof Runnable detach) {
            detach.run();
        }
    }
}
