package io.leaderboard.service;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import jakarta.servlet.ServletException;
import java.util.Locale;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Puts failures into the envelope. */
@RestControllerAdvice
final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    @ExceptionHandler
    ResponseEntity<Envelope> refused(Refusal refusal) {
        HttpHeaders headers = new HttpHeaders();
        if (refusal.envelope().code() == 401) {
            headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        return answer(refusal.envelope(), headers);
    }

    /** The library's own checks, whose messages name the argument and the rule. */
    @ExceptionHandler
    ResponseEntity<Envelope> badArgument(IllegalArgumentException e) {
        return refused(Refusal.badRequest(String.valueOf(e.getMessage())));
    }

    @ExceptionHandler
    ResponseEntity<Envelope> notServed(ServletException e) throws ServletException {
        if (!(e instanceof ErrorResponse known)) {
            throw e;
        }
        String cause = String.valueOf(known.getBody().getDetail());
        return answer(new Envelope(known.getStatusCode().value(), cause, null), known.getHeaders());
    }

    /** The exception's own message names servers and keys, so it goes to the log alone. */
    @ExceptionHandler
    ResponseEntity<Envelope> storeFailed(LeaderboardException e) {
        if (e instanceof BoardDeletedException) {
            return answer(new Envelope(410, "the board has been deleted", null), HttpHeaders.EMPTY);
        }
        LOG.warn("A request failed: {}", e.toString());
        String reason = e instanceof StoreException store ? store.reason().name() : "error";
        HttpHeaders headers = new HttpHeaders();
        headers.set(HttpHeaders.RETRY_AFTER, "1");
        String cause = "the store failed: " + reason.toLowerCase(Locale.ROOT).replace('_', ' ');
        return answer(new Envelope(503, cause, Map.of("mayHaveApplied", e.mayHaveApplied())), headers);
    }

    private static ResponseEntity<Envelope> answer(Envelope envelope, HttpHeaders headers) {
        return ResponseEntity.status(envelope.code())
                .headers(headers)
                .contentType(MediaType.APPLICATION_JSON)
                .body(envelope);
    }
}
