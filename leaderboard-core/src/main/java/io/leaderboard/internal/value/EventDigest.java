package io.leaderboard.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** What a shard keeps of an event id. */
public final class EventDigest {
    private static final int BYTES = 16;

    private EventDigest() {}

    public static byte[] of(byte[] member, String id) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            sha.update(member);
            sha.update((byte) 0xff); // UTF-8 never has this byte, so it separates the member from the id.
            return Arrays.copyOf(sha.digest(id.getBytes(UTF_8)), BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
