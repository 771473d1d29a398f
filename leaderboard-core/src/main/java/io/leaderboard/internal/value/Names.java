package io.leaderboard.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.UUID;
import java.util.zip.CRC32;

/** Escapes users' names for keys and registries, where ':', '/', braces and spaces have a meaning. */
public final class Names {
    private Names() {}

    public static String escape(String name) {
        return URLEncoder.encode(name, UTF_8);
    }

    public static String unescape(String escaped) {
        return URLDecoder.decode(escaped, UTF_8);
    }

    /** Returns a token that no other process will make. */
    public static String randomToken() {
        return Long.toUnsignedString(UUID.randomUUID().getLeastSignificantBits(), Character.MAX_RADIX);
    }

    /** Spreads names evenly over {@code count} buckets, in the same way in every process. */
    public static int bucket(String name, int count) {
        return MemberHash.shardOf(name.getBytes(UTF_8), count);
    }

    /** Returns the CRC-32 of a text, in hexadecimal. */
    public static String checksum(String text) {
        CRC32 crc = new CRC32();
        crc.update(text.getBytes(UTF_8));
        return Long.toHexString(crc.getValue());
    }
}
