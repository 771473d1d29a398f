package io.leaderboard.internal.calls;

import io.leaderboard.LeaderboardListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls users' listeners so that they cannot break an operation. */
public final class Listeners {
    /** The default listener. Callers check for it, so that they measure nothing when nobody listens. */
    public static final LeaderboardListener NONE = new LeaderboardListener() {};

    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

    private Listeners() {}

    public static void tell(Runnable call) {
        try {
            call.run();
        } catch (Throwable e) {
            LOG.warn("A leaderboard listener failed", e);
        }
    }
}
