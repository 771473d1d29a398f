package io.leaderboard.bench.data;

import java.util.SplittableRandom;

/** How a load chooses its members. */
public enum Popularity {
    /** Every member equally often. */
    UNIFORM,
    /** The k-th member in proportion to 1 ÷ k. */
    ZIPF;

    private static final double LN_2 = Math.log(2);

    /** Returns the id of one of the first {@code members} members. */
    public String pick(SplittableRandom random, int members) {
        return Members.id(this == UNIFORM ? random.nextInt(members) : zipf(random, members) - 1);
    }

    /** Draws k in proportion to ln(1 + 1/k) and rejects the excess over 1/k: exact, with no table to miss the cache on. */
    private static int zipf(SplittableRandom random, int members) {
        while (true) {
            int k = (int) Math.pow(members + 1.0, random.nextDouble());
            if (k <= members && random.nextDouble() * k * Math.log(1 + 1.0 / k) < LN_2) {
                return k;
            }
        }
    }
}
