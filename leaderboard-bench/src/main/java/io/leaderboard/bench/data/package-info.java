/** The members that every measurement uses. */
@NullMarked
package io.leaderboard.bench.data;

import org.jspecify.annotations.NullMarked;
