/** A league's stored state, which the command line reads and changes without the application's settings. */
@NullMarked
package io.leaderboard.league.internal;

import org.jspecify.annotations.NullMarked;
