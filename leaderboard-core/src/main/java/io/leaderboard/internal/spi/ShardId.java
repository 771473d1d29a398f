package io.leaderboard.internal.spi;

/**
 * Identifies a shard.
 *
 * @param shardSet the board's escaped name, followed for a partition by '/' and the partition's escaped name
 * @param count the number of shards in its layout
 * @param layout 0 for the shards that the board began with, and one more for each attempt to split them
 */
public record ShardId(String shardSet, int index, int count, int layout) {}
