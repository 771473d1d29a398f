package io.leaderboard.redis.internal.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.value.StoredText;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Typed access to a script's reply. */
public final class Replies {
    private static final int LONG_DIGITS = 18;

    private Replies() {}

    public static long number(List<?> reply, int index) {
        return (Long) reply.get(index);
    }

    /** Reads the reply of a script that returns 1 for yes and 0 for no. */
    public static boolean isYes(List<?> reply) {
        return number(reply, 0) == 1;
    }

    public static byte[] bytes(List<?> reply, int index) {
        return (byte[]) reply.get(index);
    }

    /** Lua's false arrives as null, or under RESP3 on some servers as a boolean. An absent shard's reply is empty. */
    public static boolean isPresent(List<?> reply, int index) {
        return index < reply.size() && reply.get(index) instanceof byte[];
    }

    /** Refuses bytes that are not UTF-8, because their decoded text would never match in a compare-and-set. */
    public static String text(List<?> reply, int index) {
        byte[] bytes = bytes(reply, index);
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw StoredText.damaged("text", new String(bytes, UTF_8), e);
        }
    }

    public static Optional<String> optionalText(List<?> reply, int index) {
        return isPresent(reply, index) ? Optional.of(text(reply, index)) : Optional.empty();
    }

    public static List<String> texts(List<?> reply) {
        return IntStream.range(0, reply.size()).mapToObj(i -> text(reply, i)).toList();
    }

    /** Reads a number from a field of a shard's state. */
    public static long field(List<?> reply, int index) {
        return StoredText.number("state of a shard", text(reply, index));
    }

    public static List<?> list(List<?> reply, int index) {
        return (List<?>) reply.get(index);
    }

    /** Reads a sorted-set score, which Redis spells "inf" when infinite. */
    public static double score(List<?> reply, int index) {
        byte[] text = bytes(reply, index);
        return score(text, 0, text.length);
    }

    static double score(byte[] text, int from, int to) {
        long whole = wholeNumber(text, from, to);
        return whole > 0
                ? (double) whole
                : Double.parseDouble(new String(text, from, to - from, ISO_8859_1).replace("inf", "Infinity"));
    }

    /**
     * Returns the value of text such as "4200" or "4.2e+17" if it is a whole number below 10^18, and otherwise 0. Most
     * composites are such numbers, and {@code parseDouble} is slow for their 17 digits.
     */
    private static long wholeNumber(byte[] text, int from, int to) {
        boolean scaled = to - from > 4 && text[to - 4] == 'e' && text[to - 3] == '+';
        int end = scaled ? to - 4 : to;
        int length = scaled ? (text[to - 2] - '0') * 10 + text[to - 1] - '0' + 1 : to - from;
        int at = from;
        long value = 0;
        for (int digits = 0; digits < length && length <= LONG_DIGITS; digits++) {
            at += scaled && digits == 1 && at < end && text[at] == '.' ? 1 : 0;
            int digit = at < end ? text[at++] - '0' : 0;
            if (digit < 0 || digit > 9) {
                return 0;
            }
            value = value * 10 + digit;
        }
        return at == end && (!scaled || end == from + 1 || text[from + 1] == '.') ? value : 0;
    }
}
