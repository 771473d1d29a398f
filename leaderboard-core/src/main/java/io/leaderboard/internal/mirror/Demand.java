package io.leaderboard.internal.mirror;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A caller's wish that the mirror shows what the store has acknowledged so far.
 *
 * @param members those that matter, or none for all
 * @param shown completes with false if the mirror cannot do that soon
 */
record Demand(long number, List<byte[]> members, CompletableFuture<Boolean> shown) {
    static final int MAX_MEMBERS = 500;
}
