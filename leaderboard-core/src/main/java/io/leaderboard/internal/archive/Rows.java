package io.leaderboard.internal.archive;

import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import java.util.Iterator;
import java.util.List;

/** A finished period that can be read from its start, in the store or in an archive. */
public interface Rows {
    /** Describes the period. Its id and checksum mean something only for an archived one. */
    Manifest manifest();

    /** Returns exactly the first {@code count} rows, or fails. Each batch is fetched when it is asked for. */
    Iterator<List<ArchivedRow>> batches(long count);

    /** Returns the metadata of the first {@code count} rows in the same way. A row without any has an empty string. */
    Iterator<List<String>> metadata(long count);

    /** Returns these rows in the format of an earlier copy, which may be from before the board kept metadata. */
    default Rows inFormatOf(Manifest earlier) {
        Manifest own = manifest();
        if (!own.format().equals(earlier.format() + StoredRows.WITH_METADATA)) {
            return this;
        }
        Rows original = this;
        return new Rows() {
            @Override
            public Manifest manifest() {
                return Copy.draftOf(own, own.id(), earlier.format(), own.rows(), own.total());
            }

            @Override
            public Iterator<List<ArchivedRow>> batches(long count) {
                return original.batches(count);
            }

            @Override
            public Iterator<List<String>> metadata(long count) {
                return original.metadata(count);
            }
        };
    }
}
