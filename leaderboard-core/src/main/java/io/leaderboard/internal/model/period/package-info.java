/** Schedules, the periods that they make, and the tables that hold them. */
@NullMarked
package io.leaderboard.internal.model.period;

import org.jspecify.annotations.NullMarked;
