package io.leaderboard.bench.scale;

import java.util.Locale;

/** Where a board is kept. */
enum Store {
    STANDALONE,
    /** Three primaries. */
    CLUSTER,
    /** The in-memory store. */
    MEMORY;

    String title() {
        return name().toLowerCase(Locale.ROOT);
    }
}
