/** Divides time into periods. No I/O. */
@NullMarked
package io.leaderboard.internal.time;

import org.jspecify.annotations.NullMarked;
