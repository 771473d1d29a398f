/** Live updates of a ranking's top, for any number of subscribers. */
@NullMarked
package io.leaderboard.watch;

import org.jspecify.annotations.NullMarked;
