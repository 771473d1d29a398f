package io.leaderboard.bench.ratios;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/** All that a run measured: timings by contender, and Redis memory by data set. */
record Figures(Map<String, Timing> timings, Map<String, Double> bytesPerMember) {
    Timing of(Contender contender) {
        return requireNonNull(timings.get(contender.id()), contender.id());
    }

    double of(Dataset data) {
        return requireNonNull(bytesPerMember.get(data.name()), data.name());
    }
}
