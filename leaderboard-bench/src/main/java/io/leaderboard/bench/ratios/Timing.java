package io.leaderboard.bench.ratios;

import java.util.List;

/**
 * What one contender did in each round.
 *
 * @param serverMicros the server's processor time an operation
 * @param commandMicros the part of that inside commands on sorted sets and hashes
 * @param clientMicros the processor time of the whole JVM an operation
 * @param allocatedBytes the bytes allocated by all threads an operation
 * @param compilingShare the part of the time in which the JIT compiler was at work
 */
record Timing(
        List<Double> perSecond,
        List<Double> serverMicros,
        List<Double> commandMicros,
        List<Double> clientMicros,
        List<Double> allocatedBytes,
        List<Double> compilingShare) {}
