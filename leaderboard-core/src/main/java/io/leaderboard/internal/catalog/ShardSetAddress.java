package io.leaderboard.internal.catalog;

import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;

/**
 * Names a board itself or one of its partitions, and knows where its records are.
 *
 * @param partition empty for the board itself
 * @param id the escaped names of the board and the partition
 */
public record ShardSetAddress(Registration board, String partition, String id) {

    static ShardSetAddress root(Registration board) {
        return new ShardSetAddress(board, "", Names.escape(board.name()));
    }

    static ShardSetAddress ofKey(Registration board, String partitionKey) {
        return partitionKey.isEmpty() ? root(board) : named(board, nameOf(partitionKey));
    }

    static ShardSetAddress of(Registration board, ShardId shard) {
        int slash = shard.shardSet().indexOf('/');
        return slash < 0
                ? root(board)
                : named(board, Names.unescape(shard.shardSet().substring(slash + 1)));
    }

    static ShardSetAddress named(Registration board, String partition) {
        Limits.checkText("a partition's name", partition);
        return new ShardSetAddress(board, partition, Names.escape(board.name()) + "/" + Names.escape(partition));
    }

    /** Returns the name of the partition whose record has this key. */
    public static String nameOf(String key) {
        return StoredText.parse(
                "name of a partition", key, text -> Limits.checkText("a name", Names.unescape(text)), Names::escape);
    }

    boolean isRoot() {
        return partition.isEmpty();
    }

    /** Returns the partition's escaped name, or an empty string for the board itself. */
    public String partitionKey() {
        return Names.escape(partition);
    }

    /** Returns the records of this shard set's builds, closings and settlements. */
    public Ledger ledger() {
        return board.ledger().under(Registry.MAINTENANCE_PREFIX + partitionKey() + "/");
    }

    Ledger records(StoredKind kind) {
        return board.ledger().of(kind, partitionKey());
    }

    public String leaseName(String purpose) {
        return purpose + ":" + id + ":" + board.catalog().record().generation();
    }

    @Override
    public String toString() {
        return (partition.isEmpty() ? "" : "partition '" + partition + "' of ") + "board '" + board.name() + "'";
    }
}
