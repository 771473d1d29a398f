/** The benchmark of leagues. */
@NullMarked
package io.leaderboard.bench.league;

import org.jspecify.annotations.NullMarked;
