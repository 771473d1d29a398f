package io.leaderboard.internal.value;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a result, as values that Jackson 2 and 3 write alike and without a module.
 *
 * <p>A result type returns them from a private {@code @JsonValue} method. Jackson finds that method on an interface too, and then
 * ignores all that the implementation has. The JVM skips an annotation whose class is absent, so nobody needs Jackson to run.
 */
public final class JsonShape {
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    public JsonShape with(String name, @Nullable Object value) {
        fields.put(name, plain(value));
        return this;
    }

    public Map<String, @Nullable Object> toMap() {
        return fields;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return plain(optional.orElse(null));
        }
        if (value instanceof OptionalLong optional) {
            return optional.isPresent() ? optional.getAsLong() : null;
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(JsonShape::plain).toList();
        }
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof Instant || value instanceof Duration) {
            return value.toString();
        }
        if (value instanceof LeaderboardException failure) {
            // Not the message, which may name servers and keys.
            return new JsonShape()
                    .with("reason", failure instanceof StoreException store ? store.reason() : null)
                    .with("mayHaveApplied", failure.mayHaveApplied())
                    .toMap();
        }
        return value;
    }
}
