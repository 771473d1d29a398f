/** Keeps whole rankings in this process by following their shards' feeds, and reads them there. */
@NullMarked
package io.leaderboard.internal.mirror;

import org.jspecify.annotations.NullMarked;
