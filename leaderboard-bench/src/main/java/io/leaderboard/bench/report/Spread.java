package io.leaderboard.bench.report;

import java.util.List;
import java.util.stream.IntStream;

/** The median and the extremes of one figure over the rounds. */
public record Spread(double median, double low, double high) {
    public static Spread of(List<Double> rounds) {
        List<Double> sorted = rounds.stream().sorted().toList();
        int last = sorted.size() - 1;
        return new Spread((sorted.get(last / 2) + sorted.get((last + 1) / 2)) / 2, sorted.get(0), sorted.get(last));
    }

    /** Divides round by round, so that what slows a whole round cancels out. */
    public static Spread ofRatios(List<Double> dividends, List<Double> divisors) {
        return of(IntStream.range(0, dividends.size())
                .mapToObj(round -> dividends.get(round) / divisors.get(round))
                .toList());
    }
}
