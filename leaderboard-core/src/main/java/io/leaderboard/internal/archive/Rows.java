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
}
