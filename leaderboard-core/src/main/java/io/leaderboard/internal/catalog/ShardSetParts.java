package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.SharedCall;
import java.util.List;

/** What all callers of one shard set share. A board keeps those of its own shards. */
record ShardSetParts(Shards shards, Openings openings, ShardWriter writer, SharedCall<List<Integer>> findingLost) {}
