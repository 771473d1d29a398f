/** Seasons that settle, with housekeeping under Quartz. */
@NullMarked
package io.leaderboard.examples.season;

import org.jspecify.annotations.NullMarked;
