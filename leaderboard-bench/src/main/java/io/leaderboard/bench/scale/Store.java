package io.leaderboard.bench.scale;

import java.util.Locale;

/** Where a board is kept. */
enum Store {
    STANDALONE,
    /** Three primaries. */
    CLUSTER,
    /** Six primaries. */
    CLUSTER6,
    /** The in-memory store. */
    MEMORY;

    String title() {
        return name().toLowerCase(Locale.ROOT);
    }
}
