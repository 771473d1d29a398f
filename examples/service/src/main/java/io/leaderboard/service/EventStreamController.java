package io.leaderboard.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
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
    ResponseEntity<SseEmitter> stream(@RequestParam @Nullable String rankKey, @RequestParam @Nullable String mode) {
        SseEmitter emitter = new SseEmitter(NO_TIMEOUT);
        emitter.onCompletion(feeds.open(rankKey, mode).attach(new Events(emitter)));
        return ResponseEntity.ok()
                .cacheControl(CacheControl.noStore())
                // Tells nginx not to hold events back.
                .header("X-Accel-Buffering", "no")
                .body(emitter);
    }
}
