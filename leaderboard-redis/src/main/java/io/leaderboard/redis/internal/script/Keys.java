package io.leaderboard.redis.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.spi.Place;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.StoredKind;
import io.lettuce.core.cluster.SlotHash;
import java.util.List;

/** The names of keys, which are part of the stored format. */
public record Keys(String prefix) {
    /** For each slot, the first base-36 numeral that hashes to it. */
    private static final String[] TAGS = tags();

    private static final List<String> TABLE_KEYS = StoredKind.inShard(Place.InShard::tableKeys);
    private static final List<String> SHARD_KEYS = StoredKind.inShard(Place.InShard::keys);

    /** The keys of one shard, which share a slot. */
    public record OfShard(String stem) {
        public byte[] state() {
            return key("state");
        }

        public byte[] tables() {
            return key("tables");
        }

        /** Returns a key that never exists. */
        public byte[] absent() {
            return key("absent");
        }

        public byte[] events() {
            return key("events");
        }

        /** Returns the hash of all logs of submissions, and then the sorted set of their members. */
        public List<byte[]> logs() {
            return List.of(key("submissions"), key("logged"));
        }

        /** Returns the notes of what has changed in a shard that is being copied. */
        public byte[] changed() {
            return key("changed");
        }

        /** Returns the progress of a new shard that is being filled. */
        public byte[] loaded() {
            return key("loaded");
        }

        /** Returns one key of a table, such as its {@code index}. */
        public byte[] partOf(String table, String part) {
            return (stem + table + ":" + part).getBytes(UTF_8);
        }

        /** Returns every key that a table can have, since a deletion may be finished under other rules. */
        public List<byte[]> anyOfTable(String name) {
            return TABLE_KEYS.stream().map(part -> key(name + ":" + part)).toList();
        }

        /** Returns every key that the shard has once, but for its state and its list of tables. */
        public List<byte[]> others() {
            return SHARD_KEYS.stream()
                    .filter(name -> !name.equals("state") && !name.equals("tables"))
                    .map(this::key)
                    .toList();
        }

        private byte[] key(String rest) {
            return (stem + rest).getBytes(UTF_8);
        }
    }

    public OfShard of(ShardId shard) {
        return new OfShard(prefix + ":{" + TAGS[slot(shard)] + "}:" + shard.shardSet()
                + (shard.layout() == 0 ? "" : "@" + shard.layout()) + ":" + shard.index() + ":");
    }

    /**
     * Spaces a board's shards evenly over the slots. That spreads them over the nodes better than hashing each shard.
     */
    public static int slot(ShardId shard) {
        return (SlotHash.getSlot(shard.shardSet()) + shard.index() * SlotHash.SLOT_COUNT / shard.count())
                % SlotHash.SLOT_COUNT;
    }

    public byte[] list(String name) {
        return (prefix + ":{" + name + "}").getBytes(UTF_8);
    }

    public byte[] movedList(String name) {
        return (prefix + ":{" + name + "}:moved").getBytes(UTF_8);
    }

    /** Returns a key that never exists, and sends a script to the node of a slot. */
    public byte[] inSlot(int slot) {
        return (prefix + ":{" + TAGS[slot] + "}:absent").getBytes(UTF_8);
    }

    public byte[] lease(String name) {
        return own(name, StoredKind.LEASES);
    }

    public byte[] snapshot(String name) {
        return own(name, StoredKind.SNAPSHOTS);
    }

    public byte[] snapshotIndex(String name) {
        return own(name, StoredKind.SNAPSHOT_INDEX);
    }

    public byte[] friends(String user) {
        return own(user, StoredKind.FRIENDS);
    }

    public byte[] seats(String plan) {
        return own(plan, StoredKind.SEATS);
    }

    public byte[] roster(String name) {
        return own(name, StoredKind.MEMBERSHIPS);
    }

    public byte[] quota(String name) {
        return own(name, StoredKind.QUOTAS);
    }

    public byte[] checkpoints(String reader, int copy, int copies) {
        return (prefix + ":{" + TAGS[copy * SlotHash.SLOT_COUNT / copies] + "}:" + reader + ":checkpoints")
                .getBytes(UTF_8);
    }

    private byte[] own(String name, StoredKind kind) {
        return (prefix + ":{" + name + "}" + ((Place.InOwnKeys) kind.place()).suffix()).getBytes(UTF_8);
    }

    private static String[] tags() {
        String[] tags = new String[SlotHash.SLOT_COUNT];
        for (int numeral = 0, missing = tags.length; missing > 0; numeral++) {
            String tag = Integer.toString(numeral, Character.MAX_RADIX);
            int slot = SlotHash.getSlot(tag);
            if (tags[slot] == null) {
                tags[slot] = tag;
                missing--;
            }
        }
        return tags;
    }
}
