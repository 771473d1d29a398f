package io.leaderboard.redis.internal.connection;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.internal.calls.Listeners;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ForkJoinPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows the primaries whose writes no replica confirms although the deployment has replicas, and reports changes. */
final class Protection {
    private static final Logger LOG = LoggerFactory.getLogger("io.leaderboard.redis.RedisStore");

    private final LeaderboardListener listener;
    private final Object telling = new Object();
    private final Set<String> alone = new TreeSet<>();
    private boolean replicated;
    private volatile List<String> unprotected = List.of();

    Protection(LeaderboardListener listener) {
        this.listener = listener;
    }

    List<String> unprotected() {
        return unprotected;
    }

    /** @param listed whether Sentinel or the cluster knows of any replica */
    synchronized void report(String primary, int replicas, boolean listed) {
        replicated |= listed || replicas > 0;
        if (replicas == 0) {
            alone.add(primary);
        } else if (alone.remove(primary) && unprotected.contains(primary)) {
            LOG.info("Writes to {} are protected again, because a replica confirms them", primary);
        }
        publish();
    }

    synchronized void reportLoss(String primary, int before, int left) {
        if (left > 0) {
            LOG.warn("Only {} of the {} replicas of {} still confirm writes", left, before, primary);
        }
        report(primary, left, true);
    }

    /** Drops a server that is no primary any more. */
    synchronized void forget(String primary) {
        alone.remove(primary);
        publish();
    }

    private void publish() {
        List<String> before = unprotected;
        List<String> now = replicated ? List.copyOf(alone) : List.of();
        if (now.equals(before)) {
            return;
        }
        unprotected = now;
        now.stream()
                .filter(primary -> !before.contains(primary))
                .forEach(primary -> LOG.warn(
                        "Writes to {} are unprotected: no replica confirms them, so a failover or a crash can lose them",
                        primary));
        if (!listener.equals(Listeners.NONE)) {
            ForkJoinPool.commonPool().execute(this::tell);
        }
    }

    /** Tells the newest state, because the pool may run two reports in either order. */
    private void tell() {
        synchronized (telling) {
            Listeners.tell(() -> listener.onUnprotected(unprotected));
        }
    }
}
