package io.leaderboard.service;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The body of an update. Nothing is coerced: a misspelt or empty scoreDelta must not pass for a missing one. */
record Update(String bizId, String actionType, @Nullable BigDecimal scoreDelta, String rankKey, String metadata) {
    private static final int MAX_BYTES = 8_192;
    private static final List<String> FIELDS = List.of("bizId", "actionType", "scoreDelta", "rankKey", "metadata");
    private static final List<String> ACTIONS = List.of("LIKE", "PURCHASE", "BATTLE");
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    static Update read(InputStream in) throws IOException {
        JsonNode body = parse(in.readNBytes(MAX_BYTES + 1));
        if (!body.isObject()) {
            throw Refusal.badRequest("the body must be a JSON object with the fields " + FIELDS);
        }
        for (String field : body.propertyNames()) {
            if (!FIELDS.contains(field)) {
                throw Refusal.badRequest("the field '" + field + "' is not one of " + FIELDS);
            }
        }
        String action = text(body, "actionType");
        if (!ACTIONS.contains(action)) {
            throw Refusal.badRequest("actionType must be one of " + ACTIONS + ", but is '" + action + "'");
        }
        JsonNode delta = body.path("scoreDelta");
        if (body.hasNonNull("scoreDelta") && !delta.isNumber()) {
            throw Refusal.badRequest("scoreDelta must be a number without quotes, but is " + delta);
        }
        return new Update(
                text(body, "bizId"),
                action,
                delta.isNumber() ? delta.decimalValue() : null,
                text(body, "rankKey"),
                body.hasNonNull("metadata") ? text(body, "metadata") : "");
    }

    private static JsonNode parse(byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new Refusal(HttpStatus.CONTENT_TOO_LARGE, "the body must be at most " + MAX_BYTES + " bytes");
        }
        try {
            return JSON.readTree(bytes);
        } catch (JacksonException e) {
            throw Refusal.badRequest("the body is not valid JSON: " + e.getOriginalMessage());
        } catch (NumberFormatException e) {
            throw Refusal.badRequest("a number in the JSON body has too large an exponent");
        }
    }

    private static String text(JsonNode body, String field) {
        JsonNode value = body.path(field);
        if (!value.isString() || value.stringValue().isEmpty()) {
            throw Refusal.badRequest(field + " must be a string that is not empty, but is "
                    + (value.isMissingNode() ? "missing" : value));
        }
        return value.stringValue();
    }
}
