package io.leaderboard.redis.internal.connection;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.LayoutChanged;
import io.lettuce.core.RedisCommandExecutionException;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Classifies the errors of Lettuce and the server. Each server version wraps a script's errors differently. */
public final class Failures {
    private static final Pattern DAMAGED = Pattern.compile("DAMAGED<(.*)>");
    private static final Pattern PASSING =
            Pattern.compile("(?:^|[ -])(?:TRYAGAIN|CLUSTERDOWN|LOADING|BUSY|READONLY|MASTERDOWN|NOREPLICAS|ASK) ");

    private static final Pattern FROM_REPLICA = Pattern.compile("READONLY |^UNBLOCKED |WAIT cannot be used with ");

    private static final String SENTINEL_LOGIN =
            "the Sentinels need a password, or refuse the one given. Name it in the"
                    + " URI's parameter sentinelPassword, and a user in sentinelUsername";

    private Failures() {}

    public static boolean isFromServer(Throwable failure) {
        return failure instanceof RedisCommandExecutionException;
    }

    public static boolean isUnknownScript(Throwable failure) {
        return isFromServer(failure) && message(failure).startsWith("NOSCRIPT");
    }

    public static boolean isFromWrongServer(Throwable failure) {
        return failure instanceof RoleCheck.NotPrimary
                || isRedirect(failure)
                || (isFromServer(failure)
                        && FROM_REPLICA.matcher(message(failure)).find());
    }

    static boolean isRedirect(Throwable failure) {
        return isFromServer(failure) && message(failure).startsWith("MOVED ");
    }

    /** Returns whether a primary has refused a plain command for good: the user may not run it, or a proxy lacks it. */
    public static boolean isRefusal(Throwable failure) {
        Throwable cause = Futures.unwrap(failure);
        return !isPassing(cause) && !isFromWrongServer(cause);
    }

    /** Returns whether the same command may succeed a moment later. Every script is safe to repeat. */
    public static boolean isPassing(Throwable failure) {
        String message = message(failure);
        return !isFromServer(failure)
                || (!DAMAGED.matcher(message).find()
                        && (PASSING.matcher(message).find() || isRedirect(failure)));
    }

    /**
     * Translates a server's error. A script checks keys and memory before it writes, so after those errors this attempt
     * has changed nothing.
     *
     * @param inDoubt whether another attempt may have applied
     */
    public static LeaderboardException ofServer(String address, Throwable error, boolean write, boolean inDoubt) {
        String message = message(error);
        if (message.contains("CHANGED<") && !DAMAGED.matcher(message).find()) {
            return new LayoutChanged();
        }
        boolean unknown = write && inDoubt;
        String effect = unknown ? "" : "; nothing was changed";
        Matcher damage = DAMAGED.matcher(message);
        if (damage.find()) {
            return new StoreException(
                    Reason.DAMAGED,
                    "in " + address + ", " + damage.group(1) + effect
                            + ". Try the command line's 'check --repair', restore the key, or delete the board and build it again; if building fails, remove the key first",
                    unknown,
                    error);
        }
        if (message.contains("OOM command not allowed")) {
            return new StoreException(
                    Reason.OUT_OF_MEMORY, address + " is out of memory (maxmemory)" + effect, unknown, error);
        }
        return new StoreException(Reason.REFUSED, address + " refused the operation: " + message, write, error);
    }

    public static StoreException ofRefusedWait(String address, Throwable error, boolean mayHaveApplied) {
        String message = address + " refuses WAIT, so the store cannot wait for replicas ("
                + message(error).strip()
                + "). Grant +wait, or set waitForReplicas(0) and accept that a failover loses the latest writes";
        return new StoreException(Reason.REFUSED, message, mayHaveApplied, error);
    }

    public static StoreException ofDeadline(
            String address, Duration timeout, boolean mayHaveApplied, @Nullable Throwable last) {
        String message = address + " did not complete the operation within " + timeout.toMillis() + " ms"
                + (last == null ? "" : ": " + message(last));
        return new StoreException(Reason.UNAVAILABLE, message, mayHaveApplied, last);
    }

    private static Throwable rootOf(Throwable failure) {
        Throwable root = Futures.unwrap(failure);
        while (root.getCause() != null || root.getSuppressed().length > 0) {
            root = root.getCause() != null ? root.getCause() : root.getSuppressed()[0];
        }
        return root;
    }

    /** Explains a Sentinel's refusal to let the store in, and returns any other failure as it is. */
    static RuntimeException ofSentinel(RuntimeException failure) {
        String message = message(rootOf(failure));
        return message.contains("NOAUTH") || message.contains("WRONGPASS")
                ? new RedisCommandExecutionException(SENTINEL_LOGIN)
                : failure;
    }

    static boolean isFromSentinelLogin(StoreException failure) {
        return message(rootOf(failure)).equals(SENTINEL_LOGIN);
    }

    /** On a busy machine, Lettuce can lose the server's reason for refusing a handshake, such as a missing password. */
    static boolean isHandshakeWithoutCause(RuntimeException failure) {
        String message = message(rootOf(failure));
        return message.equals("RedisHandshakeHandler not registered")
                || message.equals("Connection closed prematurely");
    }

    static StoreException ofConnecting(String address, RuntimeException failure) {
        Throwable root = rootOf(failure);
        String message = message(root);
        boolean refused = !isPassing(root) || message.contains("WRONGPASS") || message.contains("NOAUTH");
        Reason reason = refused ? Reason.REFUSED : Reason.UNAVAILABLE;
        return new StoreException(
                reason, "cannot connect to " + address + ": " + message, false, Futures.unwrap(failure));
    }

    /** The server answers, but the store cannot use it in the way that was asked. */
    static StoreException ofUnsuitable(String address, String why) {
        return new StoreException(Reason.REFUSED, "cannot connect to " + address + ": " + why);
    }

    public static StoreException ofClosing(boolean mayHaveApplied) {
        return new StoreException(Reason.CLOSED, "the store is closed", mayHaveApplied, null);
    }

    private static String message(Throwable failure) {
        return Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
    }
}
