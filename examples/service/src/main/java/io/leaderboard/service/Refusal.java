package io.leaderboard.service;

import org.springframework.http.HttpStatus;

/** A request that is not served, with its status and the cause in words. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final HttpStatus status;

    Refusal(HttpStatus status, String cause) {
        super(cause, null, false, false);
        this.status = status;
    }

    static Refusal badRequest(String cause) {
        return new Refusal(HttpStatus.BAD_REQUEST, cause);
    }

    Envelope envelope() {
        return new Envelope(status.value(), String.valueOf(getMessage()), null);
    }
}
