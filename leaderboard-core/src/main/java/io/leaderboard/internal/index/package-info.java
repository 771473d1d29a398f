/** A ranking in primitive arrays, for the in-memory store and for mirrors. */
@NullMarked
package io.leaderboard.internal.index;

import org.jspecify.annotations.NullMarked;
