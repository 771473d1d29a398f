/** Exact real-time leaderboards. Start at {@link io.leaderboard.Leaderboard}. */
@NullMarked
package io.leaderboard;

import org.jspecify.annotations.NullMarked;
