package io.leaderboard.bench.scale;

import java.util.SplittableRandom;

/** The shares of a load, in percent. The rest are writes. */
record Mix(String title, int pages, int ownRanks) {
    static final Mix MIXED = new Mix("mixed", 95, 3);
    static final Mix PAGES = new Mix("pages alone", 100, 0);

    Kind choose(SplittableRandom random) {
        int percent = random.nextInt(100);
        if (percent < pages) {
            return Kind.PAGE;
        }
        return percent < pages + ownRanks ? Kind.OWN_RANK : Kind.WRITE;
    }
}
