package io.leaderboard.internal.spi;

import java.util.List;

/** Where a {@link StoredKind} is kept. A name that ends in a colon or a slash is a prefix, and any other is a whole name. */
public sealed interface Place {
    /** Returns whether a name is this one, or has it as its prefix. */
    static boolean covers(String declared, String name) {
        return (declared.endsWith(":") || declared.endsWith("/")) ? name.startsWith(declared) : name.equals(declared);
    }

    /** What the new shards get when a shard is split. */
    enum Split {
        /** Each gets the entries of its own members. */
        BY_MEMBER,
        /** Each gets everything. */
        WHOLE,
        /** Each starts with its own. */
        NOTHING
    }

    /**
     * In each shard of the board and of its partitions.
     *
     * @param tableKeys the keys that each table can have
     * @param keys the keys that the shard has once
     * @param fields the fields of the shard's state
     */
    record InShard(Split split, List<String> tableKeys, List<String> keys, List<String> fields) implements Place {
        static InShard fields(Split split, String... fields) {
            return new InShard(split, List.of(), List.of(), List.of(fields));
        }
    }

    /** Whom a record of the ledger belongs to. */
    enum Scope {
        /** The board. A full server refuses a new record. */
        BOARD,
        /** Work on the whole board. A full server still takes it. */
        WORK,
        /** The board's own shards, or one partition. A full server still takes it. */
        SHARD_SET
    }

    /** In the board's ledger. */
    record InLedger(Scope scope, String name) implements Place {
        private static final String OF_WORK = "@";

        /** Returns what the keys begin with. The partition's name must be escaped, and is empty for the board itself. */
        public String prefix(String partition) {
            return switch (scope) {
                case BOARD -> name;
                case WORK -> Registry.MAINTENANCE_PREFIX + OF_WORK + "/" + name;
                case SHARD_SET -> Registry.MAINTENANCE_PREFIX + partition + "/" + name;
            };
        }

        boolean has(String key) {
            int slash = key.indexOf('/');
            String owner = key.startsWith(Registry.MAINTENANCE_PREFIX) && slash >= 0
                    ? key.substring(Registry.MAINTENANCE_PREFIX.length(), slash)
                    : "";
            return (scope != Scope.SHARD_SET || !owner.equals(OF_WORK)) && covers(prefix(owner), key);
        }
    }

    /** In keys of its own, whose names end with this. */
    record InOwnKeys(String suffix) implements Place {}

    /** In another board, or outside the store. */
    record Elsewhere() implements Place {}
}
