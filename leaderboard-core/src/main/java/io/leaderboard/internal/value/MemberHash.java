package io.leaderboard.internal.value;

import java.util.zip.CRC32C;

/** The hashes of a member's id, which are part of the stored format. {@code ShardRouter} describes the shard's. */
public final class MemberHash {
    public static final int MEMBERS_PER_SAMPLED = 64;

    private MemberHash() {}

    public static int shardOf(byte[] member, int shards) {
        if (shards == 1) {
            return 0;
        }
        CRC32C crc = new CRC32C();
        crc.update(member);
        // A CRC is linear. Without this mixing, ids that follow a pattern would fill the shards unevenly.
        int hash = (int) crc.getValue();
        hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
        hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
        return Integer.remainderUnsigned(hash ^ (hash >>> 16), shards);
    }

    /** Returns whether a member is in its table's sample. The hash has nothing in common with the shard's. */
    public static boolean isSampled(byte[] member) {
        // This is 64-bit FNV-1a, mixed by the finalizer of MurmurHash3.
        long hash = 0xcbf29ce484222325L;
        for (byte next : member) {
            hash = (hash ^ (next & 0xff)) * 0x100000001b3L;
        }
        hash = (hash ^ (hash >>> 33)) * 0xff51afd7ed558ccdL;
        hash = (hash ^ (hash >>> 33)) * 0xc4ceb9fe1a85ec53L;
        return Long.remainderUnsigned(hash ^ (hash >>> 33), MEMBERS_PER_SAMPLED) == 0;
    }
}
