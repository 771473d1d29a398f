/**
 * Exact real-time leaderboards. Start at {@link io.leaderboard.Leaderboard}.
 *
 * <p>Nothing is null unless it is marked. Packages named {@code internal}, and those below them, are not API.
 */
@NullMarked
package io.leaderboard;

import org.jspecify.annotations.NullMarked;
