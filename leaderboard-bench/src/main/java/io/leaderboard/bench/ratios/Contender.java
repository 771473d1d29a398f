package io.leaderboard.bench.ratios;

import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * One client doing one kind of work. Contenders of the same work give the same results from the same random numbers.
 *
 * @param open prepares the call, outside the measurement
 */
record Contender(String work, String client, Group group, Dataset data, Function<Session, Call> open) {
    /** What is timed. */
    interface Call {
        Object run(SplittableRandom random);
    }

    String id() {
        return work + "/" + client;
    }
}
