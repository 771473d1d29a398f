package io.leaderboard.internal.value;

import io.leaderboard.StoreException;
import java.time.DateTimeException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the store's own records, which another program may have changed. */
public final class StoredText {
    private StoredText() {}

    /** Returns the record's value, or fails as {@code DAMAGED}. */
    public static <T> T parse(String what, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException | ArithmeticException e) {
            throw damaged(what, text, e);
        }
    }

    /** Also refuses another spelling of the value, such as 01 for 1, because a compare-and-set would never match it. */
    public static <T> T parse(String what, String text, Function<String, T> parser, Function<T, String> printer) {
        T value = parse(what, text, parser);
        if (!printer.apply(value).equals(text)) {
            throw damaged(what, text, null);
        }
        return value;
    }

    /** Works like the method above, for a record of at most so many words, or of any number if that is negative. */
    public static <T> T words(
            String what, String text, int most, Function<String[], T> parser, Function<T, String> printer) {
        return parse(what, text, whole -> parser.apply(whole.split(" ", most)), printer);
    }

    public static long number(String what, String text) {
        return parse(what, text, Long::parseLong);
    }

    public static StoreException damaged(String what, String text, @Nullable Throwable cause) {
        return new StoreException(
                StoreException.Reason.DAMAGED,
                "the stored " + what + " cannot be read: " + Limits.quote(text),
                false,
                cause);
    }
}
