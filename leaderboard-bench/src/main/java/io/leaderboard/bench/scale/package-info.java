/** The load driver. */
@NullMarked
package io.leaderboard.bench.scale;

import org.jspecify.annotations.NullMarked;
