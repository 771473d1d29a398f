package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.spi.shared.Seats;
import java.util.List;
import java.util.Map;

/** One bounded piece of an export. It does not depend on the store, the encoding or the number of shards. */
sealed interface Item
        permits Header,
                Item.Section,
                Item.Entry,
                Item.Rows,
                Item.Numbers,
                Item.Again,
                Item.Cohort,
                Item.Logs,
                Item.Memberships {
    /** Begins the items of a partition, or with an empty name those of the exported shard set itself. */
    record Section(String partition) implements Item {}

    /** A record of the ledger. */
    record Entry(StoredKind kind, String key, String value) implements Item {}

    /** Rows of a table. It is final if its period is closed or past its grace, so that later bans and suspensions do not reach it. */
    record Rows(String table, boolean isFinal, List<TableRow> rows) implements Item {}

    /**
     * Keys with numbers from one shard.
     *
     * @param table that of counts of attempts, or else an empty string
     * @param shards how many shards there were
     */
    record Numbers(StoredKind kind, String table, int shard, int shards, List<Exported.Entry> entries)
            implements Item {}

    /** Withdraws what the section has had so far of some members of a table, or without members all of the table. */
    record Again(String table, List<byte[]> members) implements Item {}

    /**
     * A league's cohort.
     *
     * @param period its start in epoch milliseconds
     * @param taken how many seats of its tier have been given out
     */
    record Cohort(long period, Seats.Seat seat, long taken, List<String> members) implements Item {}

    /** Some members' logs of submissions. A member can come again, with a later state of its log. */
    record Logs(List<MemberLog> logs) implements Item {}

    /** Records of a roster. */
    record Memberships(List<Map.Entry<String, String>> records) implements Item {}
}
