/** Metrics for Micrometer. No meter is tagged by member or partition. */
@NullMarked
package io.leaderboard.micrometer;

import org.jspecify.annotations.NullMarked;
