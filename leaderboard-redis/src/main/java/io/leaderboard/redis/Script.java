package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Lua script: the shared fragments that it needs, then its own file. */
final class Script {
    static final Script EXACT_WRITE = write("exact");
    static final Script PACKED_WRITE = write("packed");
    static final Script EXACT_READ = read("exact");
    static final Script PACKED_READ = read("packed");
    static final Script EXACT_ROLL = roll("exact");
    static final Script PACKED_ROLL = roll("packed");
    static final Script STATUS = of("status");
    static final Script RAISE_FLOOR = of("raise-floor");
    static final Script DROP_TABLE = of("drop-table");
    static final Script PROMOTE = of("promote");
    static final Script PRUNE = of("events", "prune");
    static final Script OWNER = of("owner");
    static final Script STATE_FIELDS = of("state-fields");
    static final Script STATE_SCAN = of("state-scan");
    static final Script PREPARE = of("prepare");
    static final Script ACTIVATE = of("activate");
    static final Script SEAL = of("seal");
    static final Script DROP = of("drop");
    static final Script REGISTRY = of("registry");
    static final Script SCAN_SET = of("scan-set");
    static final Script LEASE = of("lease");
    static final Script SNAPSHOT_READ = of("snapshot-read");
    static final Script SNAPSHOT_PUBLISH = of("snapshot-publish");
    static final Script FRIENDS = of("friends");
    static final Script QUOTA = of("quota");
    static final Script CHECKPOINTS = of("checkpoints");
    static final Script TIME = of("time");

    private final byte[] source;
    private final String digest;
    private volatile @Nullable Script withBarrier;

    private Script(byte[] source) {
        this.source = source;
        try {
            digest = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(source));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-1", e);
        }
    }

    private static Script write(String encoding) {
        // Lua creates a function when it gets to it, so a batch that ends in `sums` pays for nothing after that.
        return of(
                encoding,
                "table",
                "batch",
                encoding + "-sums",
                "sums",
                encoding + "-write",
                "changes",
                encoding + "-steps",
                "window",
                "writers",
                "events",
                "write");
    }

    private static Script roll(String encoding) {
        return of(encoding, "table", encoding + "-write", "changes", encoding + "-steps", "window", "roll");
    }

    private static Script read(String encoding) {
        return of(encoding, "table", encoding + "-read", "read");
    }

    private static Script of(String... files) {
        return new Script(Stream.concat(Stream.of("shard"), Stream.of(files))
                .map(Script::text)
                .collect(Collectors.joining())
                .getBytes(UTF_8));
    }

    private static String text(String file) {
        try (InputStream in = requireNonNull(Script.class.getResourceAsStream(file + ".lua"), file)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns this script as a durable call needs it; see {@code barrier.lua}. */
    Script withBarrier() {
        Script known = withBarrier;
        if (known == null) {
            String wrapped = "local function script()\n" + new String(source, UTF_8) + "\nend\n" + text("barrier");
            known = new Script(wrapped.getBytes(UTF_8));
            withBarrier = known;
        }
        return known;
    }

    byte[] source() {
        return source;
    }

    String digest() {
        return digest;
    }
}
