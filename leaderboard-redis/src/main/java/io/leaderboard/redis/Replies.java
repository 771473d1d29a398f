package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** Typed access to a script's reply. */
final class Replies {
    private Replies() {}

    static long number(List<?> reply, int index) {
        return (Long) reply.get(index);
    }

    static byte[] bytes(List<?> reply, int index) {
        return (byte[]) reply.get(index);
    }

    /** Lua's false arrives as null, or under RESP3 on some servers as a boolean. */
    static boolean isPresent(List<?> reply, int index) {
        return reply.get(index) instanceof byte[];
    }

    static String text(List<?> reply, int index) {
        return new String(bytes(reply, index), UTF_8);
    }

    static List<?> list(List<?> reply, int index) {
        return (List<?>) reply.get(index);
    }

    /** Reads a sorted-set score, which Redis spells "inf" when infinite. */
    static double score(List<?> reply, int index) {
        byte[] text = bytes(reply, index);
        return score(text, 0, text.length);
    }

    static double score(byte[] text, int from, int to) {
        return Double.parseDouble(new String(text, from, to - from, ISO_8859_1).replace("inf", "Infinity"));
    }
}
