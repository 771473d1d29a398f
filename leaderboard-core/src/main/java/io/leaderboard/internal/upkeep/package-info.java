/** Work on whole rankings: closing, settling, replacing, purging, and the housekeeping that drives it. */
@NullMarked
package io.leaderboard.internal.upkeep;

import org.jspecify.annotations.NullMarked;
