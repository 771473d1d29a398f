package io.leaderboard.internal.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Entries of one {@link Part}, in a form that is the same for every store.
 *
 * @param cursor where a scan goes on, or {@link Scan#START} at its end
 * @param edition that of a table, or -1 if there is no such table
 * @param size how many members a table has now
 * @param fromStart whether this step began at the start, as it also does when the server has been replaced
 */
public record Exported(List<Entry> entries, String cursor, long edition, long size, boolean fromStart) {
    /**
     * A key with its row or number. A suspended member has an entry for each table that it has left.
     *
     * @param number a count, a mark, the milliseconds that an event id has left, or the edition of the table that was left
     * @param table the table that was left, or else an empty string
     */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    public record Entry(
            byte[] key, long number, String table, @Nullable TableRow row) {
        public Entry(byte[] key, long number) {
            this(key, number, "", null);
        }

        public Entry(TableRow row) {
            this(row.member(), 0, "", row);
        }
    }
}
