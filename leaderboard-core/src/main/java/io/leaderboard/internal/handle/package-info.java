/** The public interfaces, blocking and not, over the engine's futures. */
@NullMarked
package io.leaderboard.internal.handle;

import org.jspecify.annotations.NullMarked;
