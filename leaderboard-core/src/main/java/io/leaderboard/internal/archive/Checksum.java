package io.leaderboard.internal.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.internal.value.Limits;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** The SHA-256 of every field of every row, in order, and then of every row's metadata if the board keeps that. Archives store it, so the calculation must not change. */
public final class Checksum {
    private final MessageDigest digest = sha256();
    private final ByteBuffer numbers = ByteBuffer.allocate((4 + Limits.MAX_COLUMNS) * Long.BYTES);

    static String of(Rows source, long count) {
        Checksum checksum = new Checksum();
        source.batches(count).forEachRemaining(checksum::add);
        if (source.manifest().hasMetadata()) {
            source.metadata(count).forEachRemaining(checksum::addMetadata);
        }
        return checksum.finish();
    }

    void addMetadata(List<String> texts) {
        for (String text : texts) {
            byte[] bytes = text.getBytes(UTF_8);
            digest.update(numbers.clear().putLong(bytes.length).flip());
            digest.update(bytes);
        }
    }

    void add(List<ArchivedRow> rows) {
        for (ArchivedRow row : rows) {
            byte[] member = row.member().getBytes(UTF_8);
            numbers.clear().putLong(row.ordinal()).putLong(row.rank());
            for (long column : row.score()) {
                numbers.putLong(column);
            }
            digest.update(numbers.putLong(row.nanos()).putLong(member.length).flip());
            digest.update(member);
        }
    }

    String finish() {
        return HexFormat.of().formatHex(digest.digest());
    }

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
