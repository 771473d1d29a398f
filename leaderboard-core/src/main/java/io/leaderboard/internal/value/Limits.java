package io.leaderboard.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The library's stated limits, and the argument checks that enforce them. */
public final class Limits {
    public static final int MAX_TEXT_BYTES = 256;
    public static final int MAX_COLUMNS = 5;
    public static final int MAX_DECIMALS = 18;
    public static final int MAX_PAGE = 10_000;
    public static final int MAX_AMONG = 100_000;
    public static final int MAX_ERASED = 10_000;
    public static final int MAX_RESETS = 8;
    public static final int MAX_SHARDS = 1_024;

    private static final int MAX_QUOTED_CHARS = 200;
    private static final int MAX_QUOTED_DIGITS = 60;

    private static final Instant FIRST_TIME = Instant.parse("1678-01-01T00:00:00Z");
    private static final Instant END_OF_TIME = Instant.parse("2262-01-01T00:00:00Z");

    private static final int MAX_METADATA_BYTES = 2_048;

    private Limits() {}

    /** Quotes text for a message, and shortens it if it is long. */
    public static String quote(String text) {
        return "'" + (text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "…" : text) + "'";
    }

    /** Formats a number for a message, and shortens it if it is long. */
    public static String quote(BigDecimal number) {
        return number.precision() > MAX_QUOTED_DIGITS
                ? number.round(new MathContext(MAX_QUOTED_DIGITS, RoundingMode.DOWN)) + "…"
                : number.toString();
    }

    public static void checkRange(String what, long value, long min, long max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(what + " must be from " + min + " to " + max + ", but is " + value);
        }
    }

    public static int checkRange(String what, int value, int min, int max) {
        checkRange(what, (long) value, min, max);
        return value;
    }

    public static Duration checkRange(String what, Duration value, Duration min, Duration max) {
        if (requireNonNull(value, what).compareTo(min) < 0 || value.compareTo(max) > 0) {
            throw new IllegalArgumentException(what + " must be from " + min + " to " + max + ", but is " + value);
        }
        return value;
    }

    /** Checks an id or name. It refuses a lone surrogate, which UTF-8 turns into '?' and so could merge two ids. */
    public static String checkText(String what, @Nullable String text) {
        return checkText(what, text, MAX_TEXT_BYTES);
    }

    private static String checkText(String what, @Nullable String text, int maxBytes) {
        if (text == null || text.isEmpty()) {
            throw new IllegalArgumentException(what + " must not be " + (text == null ? "null" : "empty"));
        }
        int bytes = 0;
        for (int i = 0; i < text.length() && bytes <= maxBytes; ) {
            int point = text.codePointAt(i);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw new IllegalArgumentException(
                        what + " must be valid Unicode, but has a lone surrogate at index " + i);
            }
            bytes += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
            i += Character.charCount(point);
        }
        if (bytes > maxBytes) {
            throw new IllegalArgumentException(
                    what + " must be at most " + maxBytes + " bytes in UTF-8, but is longer");
        }
        return text;
    }

    /** Checks the number of ids and each of them, and returns them without repeats. */
    public static List<String> distinctIds(String plural, String one, Collection<String> ids, int max) {
        checkRange("the number of " + plural, ids.size(), 0, max);
        return ids.stream().map(id -> checkText(one, id)).distinct().toList();
    }

    public static Duration checkLogKept(Duration time) {
        return checkRange("keepSubmissions", time, Duration.ofMinutes(1), Duration.ofDays(3_660));
    }

    /** Returns the metadata, which may be empty. */
    public static String checkMetadata(String text) {
        return requireNonNull(text, "metadata").isEmpty() ? text : checkText("metadata", text, MAX_METADATA_BYTES);
    }

    public static byte[] memberBytes(String member) {
        return checkText("a member id", member).getBytes(UTF_8);
    }

    /** Returns whether the time is in the years for which a {@code long} holds nanoseconds since the epoch. */
    public static boolean isInYears(Instant time) {
        return !time.isBefore(FIRST_TIME) && time.isBefore(END_OF_TIME);
    }

    public static Instant checkYears(String what, Instant time) {
        if (!isInYears(requireNonNull(time, what))) {
            throw new IllegalArgumentException(what + " must be in the years 1678 to 2261, but is " + time);
        }
        return time;
    }
}
