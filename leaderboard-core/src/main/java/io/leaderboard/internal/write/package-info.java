/** The way of a write: validate, stamp, route to its shard. */
@NullMarked
package io.leaderboard.internal.write;

import org.jspecify.annotations.NullMarked;
