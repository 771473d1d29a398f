/** The benchmark of teams. */
@NullMarked
package io.leaderboard.bench.teams;

import org.jspecify.annotations.NullMarked;
