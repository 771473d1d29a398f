package io.leaderboard.bench.scale;

import java.util.SplittableRandom;

/** The shares of a load, in percent. The rest are writes. */
record Mix(String title, int pages, int ownRanks, boolean pagesHaveOwnRanks) {
    static final Mix MIXED = new Mix("mixed", 95, 3, false);
    static final Mix OWN_PAGES = new Mix("pages with own ranks", 90, 0, true);
    static final Mix PAGES = new Mix("pages alone", 100, 0, false);

    Kind choose(SplittableRandom random) {
        int percent = random.nextInt(100);
        if (percent < pages) {
            return Kind.PAGE;
        }
        return percent < pages + ownRanks ? Kind.OWN_RANK : Kind.WRITE;
    }
}
