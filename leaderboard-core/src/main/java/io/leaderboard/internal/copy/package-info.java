/** Moving members between boards. */
@NullMarked
package io.leaderboard.internal.copy;

import org.jspecify.annotations.NullMarked;
