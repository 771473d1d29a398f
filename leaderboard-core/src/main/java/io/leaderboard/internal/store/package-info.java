/**
 * What a store does for the ranking engine. A store knows one shard at a time; merging, rank styles and paging are the
 * engine's.
 *
 * <p>No method blocks or throws. Every future completes within the store's deadline, possibly on an I/O thread, and
 * fails only with a {@link io.leaderboard.LeaderboardException}.
 */
@NullMarked
package io.leaderboard.internal.store;

import org.jspecify.annotations.NullMarked;
