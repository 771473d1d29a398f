package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place between two entries and a direction to read in, for {@link Ranking#page(Cursor, int)}. Unlike a page number
 * it does not shift when others move, so a member that stays put is neither repeated nor skipped. It never expires.
 *
 * <p>Its text is safe in a URL. It is not secret: it holds the id, score and time of the entry beside it.
 */
public final class Cursor {
    private static final Pattern SHAPE = Pattern.compile("[A-Za-z0-9_-]{8,600}");

    private final String text;

    private Cursor(String text) {
        this.text = text;
    }

    /**
     * Returns the cursor whose {@link #toString()} is this text. A ranking checks the content when it is given one.
     *
     * @throws IllegalArgumentException if the text cannot be a cursor
     */
    public static Cursor parse(String text) {
        if (!SHAPE.matcher(text).matches()) {
            throw new IllegalArgumentException("not a cursor: expected 8 to 600 letters, digits, '-' or '_'");
        }
        return new Cursor(text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cursor that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** Returns the text to hand to a client. */
    @Override
    public String toString() {
        return text;
    }

    @JsonValue
    private String json() {
        return text;
    }
}
