package io.leaderboard.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.internal.Dropped;
import io.leaderboard.internal.value.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The default format of a record's value. */
final class ActionJson {
    static final ActionDecoder DECODER = record -> read(record.value());

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** March 1973. A smaller number is more likely to be seconds. */
    private static final long MIN_EPOCH_MILLIS = 100_000_000_000L;

    private @Nullable String type;
    private @Nullable String member;
    private @Nullable String id;
    private @Nullable String actor;
    private @Nullable String only;
    private @Nullable BigDecimal amount;
    private @Nullable Instant time;
    private Map<String, String> attributes = Map.of();

    private ActionJson() {}

    static byte[] write(Action action) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(160);
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.writeStartObject();
            if (action.id().isPresent()) {
                json.writeStringField("id", action.id().get());
            }
            json.writeStringField("type", action.type());
            json.writeStringField("member", action.member());
            json.writeStringField("actor", action.actor());
            json.writeNumberField("amount", action.amount());
            if (action.time().isPresent()) {
                writeTime(json, action.time().get());
            }
            if (!action.attributes().isEmpty()) {
                json.writeObjectFieldStart("attributes");
                for (Map.Entry<String, String> attribute : new TreeMap<>(action.attributes()).entrySet()) {
                    json.writeStringField(attribute.getKey(), attribute.getValue());
                }
                json.writeEndObject();
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot write " + action + " as JSON: " + e.getMessage(), e);
        }
        return bytes.toByteArray();
    }

    static Action read(byte @Nullable [] value) throws IOException {
        if (value == null) {
            throw new IllegalArgumentException("the record has no value");
        }
        try (JsonParser json = JSON.createParser(value)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw new IllegalArgumentException("the value must be a JSON object");
            }
            ActionJson fields = new ActionJson();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                if (json.nextToken() != JsonToken.VALUE_NULL) {
                    fields.readField(name, json);
                }
            }
            if (json.nextToken() != null) {
                throw new IllegalArgumentException("the value goes on after its JSON object");
            }
            return fields.action();
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("the value is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** Adds a field to a readable value, which limits its action to one write. The rest keeps its bytes. */
    static byte[] limitedTo(String write, byte[] value) {
        String bytes = new String(value, ISO_8859_1);
        int inside = bytes.indexOf('{') + 1;
        boolean isUtf8 = bytes.indexOf(0) < 0;
        return isUtf8
                ? (bytes.substring(0, inside) + '"' + Dropped.ONLY + "\":\"" + write + "\"," + bytes.substring(inside))
                        .getBytes(ISO_8859_1)
                : value;
    }

    /** Milliseconds are several times quicker to read. */
    private static void writeTime(JsonGenerator json, Instant time) throws IOException {
        if (time.equals(Instant.ofEpochMilli(time.toEpochMilli())) && time.toEpochMilli() >= MIN_EPOCH_MILLIS) {
            json.writeNumberField("time", time.toEpochMilli());
        } else {
            json.writeStringField("time", time.toString());
        }
    }

    private void readField(String name, JsonParser json) throws IOException {
        switch (name) {
            case "type" -> type = text(json);
            case "member" -> member = text(json);
            case "id" -> id = text(json);
            case "actor" -> actor = text(json);
            case Dropped.ONLY -> only = text(json);
            case "amount" -> amount = amount(json);
            case "time" -> time = time(json);
            case "attributes" -> attributes = attributes(json);
            default -> json.skipChildren();
        }
    }

    private Action action() {
        if (type == null || member == null) {
            throw new IllegalArgumentException("the field '" + (type == null ? "type" : "member") + "' is missing");
        }
        Action action = Action.of(type, member);
        action = id == null ? action : action.id(id);
        action = actor == null ? action : action.actor(actor);
        action = amount == null ? action : action.amount(amount);
        action = time == null ? action : action.at(time);
        action = only == null ? action : action.attribute(Dropped.ONLY, only);
        return attributes.isEmpty() ? action : action.attributes(attributes);
    }

    /** A number with a fraction or an exponent has been through a double, and may be another id by now. */
    private static String text(JsonParser json) throws IOException {
        if (json.currentToken() != JsonToken.VALUE_STRING && json.currentToken() != JsonToken.VALUE_NUMBER_INT) {
            throw mustBe(json, "a string or a whole number");
        }
        return json.getText();
    }

    private static BigDecimal amount(JsonParser json) throws IOException {
        if (json.currentToken().isNumeric()) {
            try {
                return json.getDecimalValue();
            } catch (NumberFormatException exponentOverflows) {
                throw mustBe(json, "a number like 1234.5");
            }
        }
        String text = json.getText();
        if (json.currentToken() != JsonToken.VALUE_STRING || !text.matches("-?[0-9]{1,40}(\\.[0-9]{1,40})?")) {
            throw mustBe(json, "a number like 1234.5");
        }
        return new BigDecimal(text);
    }

    private static Instant time(JsonParser json) throws IOException {
        if (json.currentToken() == JsonToken.VALUE_NUMBER_INT && json.getLongValue() >= MIN_EPOCH_MILLIS) {
            return Instant.ofEpochMilli(json.getLongValue());
        }
        try {
            return OffsetDateTime.parse(json.getText()).toInstant();
        } catch (DateTimeException e) {
            throw mustBe(json, "epoch milliseconds or like 2025-01-31T12:00:00Z");
        }
    }

    private static Map<String, String> attributes(JsonParser json) throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw mustBe(json, "an object");
        }
        Map<String, String> attributes = new HashMap<>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            if (json.nextToken().isStructStart()) {
                throw mustBe(json, "a string, a number or a boolean");
            } else if (json.currentToken() != JsonToken.VALUE_NULL) {
                attributes.put(name, json.getText());
            }
        }
        return attributes;
    }

    private static IllegalArgumentException mustBe(JsonParser json, String what) throws IOException {
        return new IllegalArgumentException(
                "the field '" + json.currentName() + "' must be " + what + ", but is " + Limits.quote(json.getText()));
    }
}
