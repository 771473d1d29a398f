package io.leaderboard.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

@RestController
final class EventStreamController {
    private static final long NO_TIMEOUT = 0;
    private static final MediaType TEXT = new MediaType(MediaType.TEXT_PLAIN, UTF_8);

    private record Events(SseEmitter emitter) implements Client.Connection {
        @Override
        public void send(String json) throws IOException {
            emitter.send(SseEmitter.event().data(json, TEXT));
        }

        @Override
        public void close() {
            emitter.complete();
        }
    }

    private final Feeds feeds;

    EventStreamController(Feeds feeds) {
        this.feeds = feeds;
    }

    @GetMapping("/api/rank/v1/stream")
    ResponseEntity<SseEmitter> stream(HttpMethod method, HttpServletRequest request) {
        Feeds.Feed feed = feeds.open(new Query(request));
        SseEmitter emitter = new SseEmitter(NO_TIMEOUT);
        if (method.equals(HttpMethod.HEAD)) {
            // Its body is never sent, so no failed write would show that the peer has gone.
            emitter.complete();
        } else {
            emitter.onCompletion(feed.attach(new Events(emitter)));
        }
        return ResponseEntity.ok()
                .cacheControl(CacheControl.noStore())
                // Tells nginx not to hold events back.
                .header("X-Accel-Buffering", "no")
                .body(emitter);
    }
}
