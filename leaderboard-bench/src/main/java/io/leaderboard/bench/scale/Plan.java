package io.leaderboard.bench.scale;

import static io.leaderboard.bench.report.Table.count;
import static io.leaderboard.bench.report.Table.number;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.bench.clients.Snapshots;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * What a run measures.
 *
 * @param sizes ascending, since one board grows through them
 * @param heapMembers where the in-memory store stops growing
 * @param estimated whether the board orders only its best 1%, and every page has an estimated own rank
 * @param seconds the length of a mixed load, from which all other lengths follow
 */
record Plan(
        List<Store> stores,
        List<Part> parts,
        List<Integer> sizes,
        int heapMembers,
        ScoreEncoding encoding,
        int shards,
        boolean estimated,
        int rate,
        int seconds) {
    /** Room for a member in Redis or on the heap, with fragmentation and the collector's slack. */
    private static final long BYTES_A_MEMBER = 400;

    enum Part {
        /** Live calls, one at a time. */
        CALLS,
        /** The mixed load at the planned rate. */
        MIXED,
        /** The search for the mixed load's highest rate. */
        LIMIT,
        /** The same search with pages alone. */
        PAGES
    }

    Leaderboard board(LeaderboardStore store) {
        LeaderboardBuilder builder =
                Leaderboard.builder("scale").encoding(encoding).shards(shards);
        return (estimated ? builder.exactTop(Math.max(1_000, Collections.max(sizes) / 100)) : builder).build(store);
    }

    Leaderboard served(Leaderboard board, LeaderboardStore store) {
        return estimated
                ? Snapshots.estimating(board, store, snapshotTtl())
                : Snapshots.wrap(board, store, snapshotTtl());
    }

    Mix mix() {
        return estimated ? Mix.OWN_PAGES : Mix.MIXED;
    }

    List<Integer> sizesOf(Store store) {
        return store == Store.MEMORY
                ? sizes.stream()
                        .map(size -> Math.min(size, heapMembers))
                        .distinct()
                        .toList()
                : sizes;
    }

    int largest(Store store) {
        return Collections.max(sizesOf(store));
    }

    Duration loadLength() {
        return Duration.ofSeconds(seconds);
    }

    /** Short, so that a load meets several expiries. */
    Duration snapshotTtl() {
        return loadLength().dividedBy(5);
    }

    Duration stepLength() {
        return loadLength().multipliedBy(3).dividedBy(10);
    }

    Duration callLength() {
        return loadLength().dividedBy(20);
    }

    /** Refuses a run that would end out of memory, minutes in. One store is filled at a time. */
    void checkFits(long machineBytes, long heapBytes) {
        for (Store store : stores) {
            long needed = BYTES_A_MEMBER * largest(store);
            boolean onHeap = store == Store.MEMORY;
            long available = onHeap ? heapBytes : machineBytes;
            if (needed > available) {
                throw new IllegalArgumentException("%s members need about %s GiB, but the %s has %s; lower --sizes"
                        .formatted(
                                count(largest(store)),
                                number(needed / 0x1p30),
                                onHeap ? "heap" : "machine",
                                number(available / 0x1p30)));
            }
        }
    }
}
