/** Shared with the library's other modules. Not API. */
@NullMarked
package io.leaderboard.redis.internal;

import org.jspecify.annotations.NullMarked;
