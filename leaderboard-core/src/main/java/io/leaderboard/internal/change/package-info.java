/** Changes the settings of a board that is in use. */
@NullMarked
package io.leaderboard.internal.change;

import org.jspecify.annotations.NullMarked;
