package io.leaderboard.internal.store;

/**
 * Which shard is meant.
 *
 * @param scope the board's escaped name, followed for a partition by '/' and the partition's escaped name
 * @param count the number of shards that the board has
 */
public record ShardId(String scope, int index, int count) {}
