package io.leaderboard.bench.ratios;

/** Contenders that take turns in one fork. Groups run in this order: writes last, so that reads see the same data. */
enum Group {
    /** A fork each, since a call site shared with others would cost as much as a cache hit. */
    HITS(1, 1),
    READS(1, 1),
    CONCURRENT_READS(64, 1),
    PIPELINED_READS(2, 1_000),
    WRITES(1, 1),
    CONCURRENT_WRITES(64, 1),
    /** A fork of their own, because they start many stores. */
    UNSHARED_WRITES(64, 1),
    BULK_WRITES(1, 1_000);

    final int threads;
    final int operationsPerCall;

    Group(int threads, int operationsPerCall) {
        this.threads = threads;
        this.operationsPerCall = operationsPerCall;
    }
}
