/** Remembers what each shard has shown, and notices when a shard no longer has it. */
@NullMarked
package io.leaderboard.redis.internal.loss;

import org.jspecify.annotations.NullMarked;
