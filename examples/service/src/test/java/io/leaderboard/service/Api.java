package io.leaderboard.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client of one running service. */
record Api(int port, String token) {
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static JsonNode json(HttpResponse<String> response) {
        return JsonMapper.shared().readTree(response.body());
    }

    String home() {
        return "http://127.0.0.1:" + port + "/";
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(home()).resolve("api/rank/v1/").resolve(path))
                .timeout(Duration.ofSeconds(60));
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    HttpResponse<String> get(String path) {
        return send(request(path));
    }

    HttpRequest.Builder update(String body) {
        return request("update")
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    void add(String rankKey, String bizId, long delta) {
        String body = JsonMapper.shared()
                .writeValueAsString(
                        Map.of("bizId", bizId, "actionType", "LIKE", "scoreDelta", delta, "rankKey", rankKey));
        assertThat(send(update(body)).body()).contains("\"code\":200");
    }

    Inbox events(String query) {
        Inbox inbox = new Inbox();
        var unused =
                HTTP.sendAsync(request("stream?" + query).build(), HttpResponse.BodyHandlers.fromLineSubscriber(inbox));
        return inbox;
    }

    CompletableFuture<WebSocket> connect(String query, Inbox inbox) {
        return HTTP.newWebSocketBuilder()
                .buildAsync(URI.create("ws://127.0.0.1:" + port + "/api/rank/v1/ws?" + query), inbox);
    }

    Inbox socket(String query) {
        Inbox inbox = new Inbox();
        connect(query, inbox).join();
        return inbox;
    }
}
