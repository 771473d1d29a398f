/** Leagues: start at {@link io.leaderboard.league.League}. */
@NullMarked
package io.leaderboard.league;

import org.jspecify.annotations.NullMarked;
