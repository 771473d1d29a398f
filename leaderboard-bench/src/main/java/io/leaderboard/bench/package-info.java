/** The program behind {@code scripts/bench}. */
@NullMarked
package io.leaderboard.bench;

import org.jspecify.annotations.NullMarked;
