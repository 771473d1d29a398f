package io.leaderboard.redis;

import io.leaderboard.redis.internal.Flushes;

/** Keeps the server and the callers of a queue busy at the same time, although the queue has one call in flight. */
final class Turns {
    /** Below this a further call costs more than it saves. */
    private static final int FEWEST_CALLERS = 16;

    private Turns() {}

    /**
     * Returns how many callers the next call may serve: half of those that are about. Callers that wait for their answers
     * would otherwise settle into one large group, and take turns with the server instead of working beside it.
     */
    static int share(int waiting, int justAnswered) {
        return Math.max(FEWEST_CALLERS, (waiting + justAnswered + 1) / 2);
    }

    /** Hands out a call's answers, once the next call, if there is one, is on its way. */
    static void deliver(boolean sentNext, Runnable delivery) {
        if (sentNext) {
            Flushes.afterwards(delivery);
        } else {
            delivery.run();
        }
    }
}
