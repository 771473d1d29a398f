package io.leaderboard.bench.scale;

/** The kinds of request in a load. */
enum Kind {
    PAGE,
    OWN_RANK,
    WRITE
}
