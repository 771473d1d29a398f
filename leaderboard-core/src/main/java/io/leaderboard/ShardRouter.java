package io.leaderboard;

import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.MemberHash;

/**
 * Says which shard holds a member: the CRC-32C of the id in UTF-8, mixed by MurmurHash3's 32-bit finalizer, unsigned,
 * modulo the number of shards. This is part of the stored format and never changes.
 */
public final class ShardRouter {
    private final int shards;

    private ShardRouter(int shards) {
        this.shards = shards;
    }

    /** Returns the router of a board with 1 to 1,024 shards. */
    public static ShardRouter of(int shards) {
        Limits.checkRange("shards", shards, 1, Limits.MAX_SHARDS);
        return new ShardRouter(shards);
    }

    /** Returns the member's shard, counted from 0. */
    public int shardOf(String member) {
        return MemberHash.shardOf(Limits.memberBytes(member), shards);
    }
}
