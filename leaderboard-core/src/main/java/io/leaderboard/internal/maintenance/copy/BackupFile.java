package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.archive.Checksum;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/**
 * A backup whose checksum has been checked. It is kept in a temporary file, so that nothing is written to a board before the last byte
 * has been seen, and so that a restore can read it several times.
 */
record BackupFile(FileChannel file) implements AutoCloseable {
    private static final byte[] NAME = "leaderboard backup\n".getBytes(US_ASCII);
    private static final int VERSION = 1;
    private static final int START = NAME.length + 1;
    private static final int CHECKSUM_BYTES = 32;
    private static final int BUFFER_BYTES = 1 << 16;

    /** Writes the items that the source hands over. If the source fails, what was written has no checksum. */
    static void write(OutputStream to, Consumer<Consumer<Item>> source) throws IOException {
        MessageDigest checksum = Checksum.sha256();
        OutputStream summed = new DigestOutputStream(to, checksum);
        summed.write(NAME);
        summed.write(VERSION);
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try {
            DeflaterOutputStream packed = new DeflaterOutputStream(summed, deflater, BUFFER_BYTES);
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(packed, BUFFER_BYTES));
            source.accept(item -> {
                try {
                    ItemFormat.write(out, item);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            ItemFormat.writeEnd(out);
            out.flush();
            packed.finish();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } finally {
            deflater.end();
        }
        to.write(checksum.digest());
        to.flush();
    }

    /** Reads a stream to its end, and throws unless it is a whole backup of a known version. */
    static BackupFile read(InputStream from) throws IOException {
        byte[] start = from.readNBytes(START);
        if (start.length < START || !Arrays.equals(start, 0, NAME.length, NAME, 0, NAME.length)) {
            throw refusal(
                    start.length == 0
                            ? "it is empty"
                            : "it does not begin as a backup does. If it was compressed or encoded, undo that first. If it was moved as text, copy it again as a binary file");
        }
        if (start[NAME.length] != VERSION) {
            throw refusal("it has the version " + Byte.toUnsignedInt(start[NAME.length])
                    + ", but this release reads version " + VERSION);
        }
        BackupFile backup = new BackupFile(FileChannel.open(
                Files.createTempFile("leaderboard-backup", ""),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE));
        try {
            from.transferTo(Channels.newOutputStream(backup.file));
            backup.check(start);
            return backup;
        } catch (IOException | RuntimeException e) {
            backup.close();
            throw e;
        }
    }

    void forEach(Consumer<Item> action) {
        Inflater inflater = new Inflater();
        try {
            DataInputStream in = new DataInputStream(new BufferedInputStream(
                    new InflaterInputStream(Channels.newInputStream(file.position(0)), inflater, BUFFER_BYTES),
                    BUFFER_BYTES));
            for (Optional<Item> item = next(in); item.isPresent(); item = next(in)) {
                action.accept(item.get());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            inflater.end();
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static Optional<Item> next(DataInputStream in) throws IOException {
        try {
            return ItemFormat.read(in);
        } catch (IllegalArgumentException unknown) {
            throw refusal("this release does not know " + unknown.getMessage());
        }
    }

    private void check(byte[] start) throws IOException {
        MessageDigest checksum = Checksum.sha256();
        checksum.update(start);
        long left = file.size() - CHECKSUM_BYTES;
        InputStream in = Channels.newInputStream(file.position(0));
        for (; left > 0; left -= BUFFER_BYTES) {
            checksum.update(ByteBuffer.wrap(in.readNBytes((int) Math.min(left, BUFFER_BYTES))));
        }
        if (!Arrays.equals(checksum.digest(), in.readAllBytes())) {
            throw refusal("its checksum does not match its " + (START + file.size())
                    + " bytes, so it is cut short or damaged");
        }
    }

    private static LeaderboardException refusal(String cause) {
        return new LeaderboardException("nothing was restored from the file, because " + cause);
    }
}
