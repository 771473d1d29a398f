/**
 * What a store does for the ranking engine. A store knows one shard at a time; merging, rank styles and paging are the
 * engine's.
 *
 * <p>This is the contract between the library's own modules, which are released together. It is not API for
 * applications and can change in any release.
 *
 * <p>No method blocks or throws. Every future completes within the store's deadline, possibly on an I/O thread, and
 * fails only with a {@link io.leaderboard.LeaderboardException}.
 */
@NullMarked
package io.leaderboard.spi;

import org.jspecify.annotations.NullMarked;
