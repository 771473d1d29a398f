package io.leaderboard.internal.teams;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.roster.ChangedTeams;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the follower on one instance at a time. The lease only saves work: the teams stay right whoever else follows. */
final class FollowerSchedule {
    private static final Logger LOG = LoggerFactory.getLogger(FollowerSchedule.class);
    private static final String PROCESS = Names.randomToken();
    /** How long a dead instance holds the teams up. */
    private static final Duration LEASE = Duration.ofSeconds(5);

    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final long WARN_EVERY = Duration.ofMinutes(1).toNanos();
    private static final Duration POLL = Duration.ofMillis(20);

    private final TeamParts parts;
    private final TeamFollower follower;
    private final Duration interval;
    private final Backend backend;
    private final String name;
    // A later handle with the same store and interval takes the place of this one, and so its lease too.
    private final String token;
    private volatile boolean leads;
    private boolean stopped;
    private long askedNanos = System.nanoTime() - SECOND;
    private long warnedNanos = System.nanoTime() - WARN_EVERY;

    FollowerSchedule(TeamParts parts, Duration interval, long maxMemory) {
        this.parts = parts;
        this.interval = interval;
        follower = new TeamFollower(parts, maxMemory);
        backend = parts.ranking().backend();
        name = parts.ranking().address().leaseName("follower");
        token = PROCESS + "-" + System.identityHashCode(backend.scheduler()) + "-" + interval.toMillis();
    }

    void start() {
        backend.scheduler().repeat(name + ":" + token, interval, this::runOnSchedule);
    }

    /** Gives the lease up for good, so that deleted teams leave no key behind. Blocks. */
    synchronized void stop() {
        stopped = true;
        leads = false;
        Futures.await(backend.leases().release(name, token));
    }

    /** Returns when the open periods show all that had changed before this call. Blocks. */
    void catchUp() {
        if (leads || !awaitLeader()) {
            follower.round(() -> {});
        }
    }

    /** A follower that is running has only the latest changes to work off, while this one would begin with every team. */
    private boolean awaitLeader() {
        if (!Futures.await(backend.leases().isHeld(name))) {
            return false;
        }
        BooleanSupplier isDone = ChangedTeams.request(parts.roster());
        for (long start = System.nanoTime(); System.nanoTime() - start < LEASE.toNanos(); ) {
            Futures.await(Futures.delay(POLL));
            if (isDone.getAsBoolean()) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the teams still exist. */
    private boolean runOnSchedule() {
        try {
            boolean asked = renewIfDue();
            if (leads) {
                follower.round(this::renewIfDue);
            } else if (asked) {
                follower.rest();
                // This instance may be the only one that has seen what the store has lost.
                parts.roster().verify();
                new TeamViews(parts).follow();
            }
        } catch (BoardDeletedException deleted) {
            leads = false;
            return false;
        } catch (LeaderboardException e) {
            if (System.nanoTime() - warnedNanos >= WARN_EVERY
                    && !Thread.currentThread().isInterrupted()) {
                warnedNanos = System.nanoTime();
                LOG.warn("Not all of {} are up to date; trying again every {}", parts, interval, e);
            }
        }
        return true;
    }

    private synchronized boolean renewIfDue() {
        boolean due = System.nanoTime() - askedNanos >= SECOND;
        if (due && !stopped) {
            askedNanos = System.nanoTime();
            leads = Futures.await(backend.leases().acquire(name, token, LEASE.plus(interval)));
        }
        return due;
    }
}
