package io.leaderboard.internal.mirror;

import io.leaderboard.LeaderboardException;
import java.util.HashMap;
import java.util.Map;

/** The heap that some mirrored rankings may take together. */
public final class MemoryBudget {
    /** Mirrors without a limit of their own share this, so that many of them cannot exhaust the heap either. */
    public static final MemoryBudget SHARED =
            new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);

    private static final long MIB = 1 << 20;

    /** A ranking does not fit. */
    static final class Exceeded extends LeaderboardException {
        private static final long serialVersionUID = 1;

        final long neededBytes;

        private Exceeded(String message, long neededBytes) {
            super(message);
            this.neededBytes = neededBytes;
        }
    }

    private final long limit;
    private final Map<Object, Long> claims = new HashMap<>();
    private long claimed;

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    /** Replaces a ranking's claim. The ranking's {@code toString} names it. */
    synchronized void claim(Object ranking, long bytes, long members) {
        long others = claimed - claims.getOrDefault(ranking, 0L);
        if (others + bytes > limit) {
            throw new Exceeded(
                    "a mirror of " + ranking + " needs about " + inWords(bytes) + " for " + members
                            + " members, but maxMemory is "
                            + inWords(limit)
                            + (equals(SHARED) ? ", a quarter of the heap" : "")
                            + (others > 0 ? ", and other mirrored rankings take " + inWords(others) + " of that" : "")
                            + ". Raise maxMemory, or the heap",
                    bytes);
        }
        claims.put(ranking, bytes);
        claimed = others + bytes;
    }

    synchronized void release(Object ranking) {
        claimed -= claims.getOrDefault(ranking, 0L);
        claims.remove(ranking);
    }

    private static String inWords(long bytes) {
        return bytes < 10 * MIB ? bytes + " bytes" : (bytes + MIB - 1) / MIB + " MiB";
    }
}
