package io.leaderboard.redis;

import io.leaderboard.StoreException;
import io.lettuce.core.RedisCommandExecutionException;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Lettuce's and the server's errors. Inside a script they come wrapped, differently in each version. */
final class Failures {
    private static final Pattern DAMAGED = Pattern.compile("DAMAGED<(.*)>");
    private static final Pattern PASSING =
            Pattern.compile("(?:^|[ -])(?:TRYAGAIN|CLUSTERDOWN|LOADING|BUSY|READONLY|MASTERDOWN|NOREPLICAS|ASK) ");
    private static final Pattern CLUSTER_REDIRECT = Pattern.compile("^MOVED ");

    private Failures() {}

    static boolean isUnknownScript(Throwable failure) {
        return failure instanceof RedisCommandExecutionException
                && message(failure).startsWith("NOSCRIPT");
    }

    static boolean isFromReplica(Throwable failure) {
        return failure instanceof RedisCommandExecutionException
                && message(failure).contains("READONLY ");
    }

    /** Whether the same command may succeed a moment later. Every script is safe to repeat. */
    static boolean isPassing(Throwable failure) {
        String message = message(failure);
        return !(failure instanceof RedisCommandExecutionException)
                || (!DAMAGED.matcher(message).find()
                        && (PASSING.matcher(message).find()
                                || CLUSTER_REDIRECT.matcher(message).find()));
    }

    /**
     * A script looks for a repeated batch before it checks keys or memory, so those errors mean that nothing applied. Any
     * other may be the answer to a second sending.
     */
    static StoreException ofServer(String address, Throwable error, boolean write) {
        String message = message(error);
        Matcher damage = DAMAGED.matcher(message);
        if (damage.find()) {
            return new StoreException(
                    StoreException.Reason.DAMAGED,
                    "in " + address + ", " + damage.group(1)
                            + "; nothing was changed. Restore the key, or delete the board and build it again; if building fails, remove the key first",
                    false,
                    error);
        }
        if (message.contains("OOM command not allowed")) {
            return new StoreException(
                    StoreException.Reason.OUT_OF_MEMORY,
                    address + " is out of memory (maxmemory); nothing was changed",
                    false,
                    error);
        }
        return new StoreException(
                StoreException.Reason.REFUSED, address + " refused the operation: " + message, write, error);
    }

    static StoreException ofDeadline(
            String address, Duration timeout, boolean mayHaveApplied, @Nullable Throwable last) {
        return new StoreException(
                StoreException.Reason.UNAVAILABLE,
                address + " did not complete the operation within " + timeout.toMillis() + " ms"
                        + (last == null ? "" : ": " + message(last)),
                mayHaveApplied,
                last);
    }

    static StoreException ofConnecting(String address, RuntimeException failure) {
        Throwable root = failure;
        while (root.getCause() != null || root.getSuppressed().length > 0) {
            root = root.getCause() != null ? root.getCause() : root.getSuppressed()[0];
        }
        String message = message(root);
        boolean refused = root instanceof RedisCommandExecutionException
                || message.contains("WRONGPASS")
                || message.contains("NOAUTH");
        return new StoreException(
                refused ? StoreException.Reason.REFUSED : StoreException.Reason.UNAVAILABLE,
                "cannot connect to " + address + ": " + message,
                false,
                failure);
    }

    static StoreException ofClosing(boolean mayHaveApplied) {
        return new StoreException(StoreException.Reason.CLOSED, "the store is closed", mayHaveApplied, null);
    }

    private static String message(Throwable failure) {
        return Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
    }
}
