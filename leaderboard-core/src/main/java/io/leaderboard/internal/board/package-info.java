/** A board's definition and life in the store. */
@NullMarked
package io.leaderboard.internal.board;

import org.jspecify.annotations.NullMarked;
