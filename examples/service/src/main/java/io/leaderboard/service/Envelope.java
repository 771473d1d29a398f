package io.leaderboard.service;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The shape of every answer.
 *
 * @param code the HTTP status
 */
record Envelope(int code, String msg, @Nullable Object data) {
    private static final JsonMapper JSON = JsonMapper.shared();

    static Envelope success(Object data) {
        return new Envelope(200, "success", data);
    }

    String json() {
        return JSON.writeValueAsString(this);
    }
}
