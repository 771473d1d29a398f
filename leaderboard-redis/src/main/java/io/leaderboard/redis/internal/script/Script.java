package io.leaderboard.redis.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Lua script. These constants are the same for every board. {@link TableFormat} makes the others. */
public final class Script {
    private static final String BARRIER = Template.text("barrier");

    public static final Script EXPORT_VALUES = of("export-values");
    public static final Script PUT_VALUES = of("put-values");
    public static final Script LOAD_VALUES = of("load-values");
    public static final Script LOAD_EMPTY = of("load-empty");
    public static final Script LOAD_END = of("load-end");
    public static final Script CHANGED = of("changed");
    public static final Script REVISE = of("revise");
    public static final Script RETIRE = of("retire");
    public static final Script SNAPSHOT_DROP = of("snapshot-drop");
    public static final Script ATTEMPTS_USED = of("attempts-used");
    public static final Script PROBE = of("probe");
    public static final Script STATUS = of("status");
    public static final Script RAISE_FLOOR = of("raise-floor");
    public static final Script DROP_TABLE = of("drop-table");
    public static final Script PROMOTE = of("promote");
    public static final Script PRUNE = of("prune");
    public static final Script DROP_LOGS = of("drop-logs");
    public static final Script TRIM_FEED = of("trim-feed");
    public static final Script OWNER = of("owner");
    public static final Script STATE_FIELDS = of("state-fields");
    public static final Script STATE_SCAN = of("state-scan");
    public static final Script PREPARE = of("prepare");
    public static final Script ACTIVATE = of("activate");
    public static final Script SEAL = of("seal");
    public static final Script DROP = of("drop");
    public static final Script REGISTRY = of("registry");
    public static final Script SCAN_SET = of("scan-set");
    public static final Script LEASE = of("lease");
    public static final Script SNAPSHOT_READ = of("snapshot-read");
    public static final Script SNAPSHOT_PUBLISH = of("snapshot-publish");
    public static final Script FRIENDS = of("friends");
    public static final Script SNAPSHOT_INDEX = of("snapshot-index");
    public static final Script SCAN_KEYS = of("scan-keys");
    public static final Script SEATS = of("seats");
    public static final Script ROSTER = of("roster");
    public static final Script QUOTA = of("quota");
    public static final Script CHECKPOINTS = of("checkpoints");
    static final Script TIME = of("time");

    private final byte[] source;
    private final byte[] digest;
    private volatile @Nullable Script withBarrier;

    Script(String text) {
        source = text.getBytes(UTF_8);
        try {
            digest = HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-1").digest(source))
                    .getBytes(UTF_8);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-1", e);
        }
    }

    private static Script of(String file) {
        return new Template(file).script(Set.of(), Map.of());
    }

    /** Returns this script as a durable call needs it; see {@code barrier.lua}. */
    Script withBarrier() {
        Script known = withBarrier;
        if (known == null) {
            known = new Script("local function script()\n" + new String(source, UTF_8) + "\nend\n" + BARRIER);
            withBarrier = known;
        }
        return known;
    }

    byte[] source() {
        return source;
    }

    byte[] digest() {
        return digest;
    }
}
