package io.leaderboard.redis.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Lua script: the shared fragments that it needs, then its own file. */
public final class Script {
    static final Script EXACT_WRITE =
            write("exact", "table", "batch", "exact-move").after("one-sum");
    static final Script TOP_WRITE = write("exact", "top-table", "top-edge", "batch", "top-move");
    static final Script PACKED_WRITE = write("packed", "table", "batch");
    static final Script EXACT_READ = of("exact", "table", "exact-read", "metadata-read", "read");
    static final Script TOP_READ = of("exact", "top-table", "top-read", "exact-read", "metadata-read", "read");
    static final Script PACKED_READ = of("packed", "table", "packed-read", "metadata-read", "read");
    static final Script EXACT_ROLL =
            of("exact", "table", "exact-move", "exact-write", "changes", "exact-steps", "window", "roll");
    static final Script PACKED_ROLL =
            of("packed", "table", "packed-write", "changes", "packed-steps", "window", "roll");
    static final Script EXACT_EXPORT = of("exact", "exact-write", "changes", "window", "rows", "index-scan", "export");
    static final Script PACKED_EXPORT =
            of("packed", "packed-write", "changes", "window", "rows", "index-scan", "export");
    static final Script EXACT_LOAD = of(
            "exact", "loading", "load-ids", "table", "exact-move", "exact-write", "changes", "window", "rows", "load");
    static final Script TOP_LOAD = of(
            "exact",
            "loading",
            "load-ids",
            "top-table",
            "top-edge",
            "top-move",
            "exact-write",
            "changes",
            "window",
            "rows",
            "load");
    static final Script PACKED_LOAD =
            of("packed", "loading", "load-ids", "table", "packed-write", "changes", "window", "rows", "load");
    public static final Script EXPORT_VALUES = of("index-scan", "export-values");
    public static final Script PUT_VALUES = of("tracking", "put-values");
    public static final Script LOAD_VALUES = of("loading", "load-values");
    public static final Script LOAD_EMPTY = of("loading", "load-empty");
    public static final Script LOAD_END = of("loading", "load-end");
    public static final Script CHANGED = of("tracking", "changed");
    public static final Script CHECK = of("exact", "top-table", "index-scan", "check");
    public static final Script REVISE = of("revise");
    public static final Script RETIRE = of("index-scan", "retire");
    public static final Script SAMPLE = of("exact", "sample");
    public static final Script SNAPSHOT_DROP = of("snapshot-drop");
    public static final Script REFILL = of("exact", "top-table", "top-edge", "index-scan", "refill");
    public static final Script SCAN = of("exact", "top-table", "index-scan", "metadata-read", "scan");
    public static final Script ATTEMPTS_USED = of("attempts-used");
    public static final Script PROBE = of("probe");
    public static final Script STATUS = of("index-scan", "status");
    public static final Script RAISE_FLOOR = of("tracking", "raise-floor");
    public static final Script DROP_TABLE = of("tracking", "drop-table");
    public static final Script PROMOTE = of("tracking", "promote");
    public static final Script PRUNE = of("events", "prune");
    public static final Script OWNER = of("owner");
    public static final Script STATE_FIELDS = of("state-fields");
    public static final Script STATE_SCAN = of("index-scan", "state-scan");
    public static final Script PREPARE = of("prepare");
    public static final Script ACTIVATE = of("activate");
    public static final Script SEAL = of("seal");
    public static final Script DROP = of("drop");
    public static final Script REGISTRY = of("registry");
    public static final Script SCAN_SET = of("index-scan", "scan-set");
    public static final Script LEASE = of("lease");
    public static final Script SNAPSHOT_READ = of("snapshot-read");
    public static final Script SNAPSHOT_PUBLISH = of("snapshot-publish");
    public static final Script FRIENDS = of("index-scan", "friends");
    public static final Script SNAPSHOT_INDEX = of("index-scan", "snapshot-index");
    public static final Script SCAN_KEYS = of("index-scan", "scan-keys");
    public static final Script SEATS = of("seats");
    public static final Script QUOTA = of("quota");
    public static final Script CHECKPOINTS = of("checkpoints");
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

    /** Lua creates a function only when it reaches it, so a batch that ends in `sums` does not pay for later files. */
    private static Script write(String encoding, String... opening) {
        List<String> files = new ArrayList<>(List.of(encoding));
        files.addAll(List.of(opening));
        files.addAll(List.of(encoding + "-sums", "sums", encoding + "-write", "changes", encoding + "-steps"));
        files.addAll(encoding.equals("exact") ? List.of("decay", "totals") : List.of());
        files.addAll(List.of(
                "window",
                "writers",
                "events",
                "attempts",
                "tracking",
                "rows",
                "suspended",
                "rejections",
                "loads",
                "write"));
        return of(files.toArray(String[]::new));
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

    private Script after(String file) {
        return new Script((text(file) + new String(source, UTF_8)).getBytes(UTF_8));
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
