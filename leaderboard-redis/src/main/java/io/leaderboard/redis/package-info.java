/** Keeps leaderboards in Redis 6.2 and later, or Valkey. Start at {@link io.leaderboard.redis.RedisStore}. */
@NullMarked
package io.leaderboard.redis;

import org.jspecify.annotations.NullMarked;
