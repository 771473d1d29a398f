/** A season with clans, a cheat and a refund. */
@NullMarked
package io.leaderboard.examples.clans;

import org.jspecify.annotations.NullMarked;
