package io.leaderboard.archive;

import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A place that keeps finished periods. Applications give one to {@link Tier#of} and call none of these methods.
 *
 * <p>An archive only stores and fetches rows: ranking, verifying and deciding what to move are the library's. Methods
 * block, are called concurrently, and fail with {@link ArchiveException}. What one has done when it returns is durable,
 * and every later call sees it.
 */
public interface Archive {
    /**
     * Stores a draft, then its rows. The batches come in order, and none is empty. What the iterator throws is passed on
     * as it is.
     */
    void write(Manifest draft, Iterator<List<ArchivedRow>> batches);

    /** Replaces the draft that has this manifest's id, in one step. */
    void publish(Manifest manifest);

    /**
     * Throws an {@link ArchiveException} with the cause if a crash of the archive's machine could lose a published copy.
     * Periods then stay in the store or in the tier before this one. By default it does not throw.
     */
    default void checkDurable() {}

    /** Makes a copy a draft, removes its rows and their metadata, then removes the draft. Safe to repeat. */
    void delete(Manifest copy);

    /** Returns the copies, drafts included, of the periods that start at or after one time and before another. */
    List<Manifest> find(Series series, long fromMillis, long toMillis);

    /**
     * Returns the copies, drafts included, of all of a board's series that end at or before a time: the first {@code
     * limit} of those with a higher id than {@code afterId}, by id.
     */
    List<Manifest> endedBy(String board, long millis, long afterId, int limit);

    /** Returns 1 to 5,000 consecutive rows of a copy or a draft, in order; fewer if some are missing. */
    List<ArchivedRow> rows(Manifest copy, long firstOrdinal, int count);

    /** Returns the rows that up to 1,000 members have in up to 1,000 copies of one series, by the copies' ids. */
    Map<Long, List<ArchivedRow>> lookUp(List<Manifest> copies, List<String> members);

    /**
     * Stores the metadata of a draft, after its rows. The batches have one text for each row, in order. It is empty for a row
     * without metadata. What the iterator throws is passed on as it is.
     */
    void writeMetadata(Manifest draft, Iterator<List<String>> batches);

    /** Returns the metadata of 1 to 1,000 rows of a copy or a draft, by their ordinals. Rows without any may be left out. */
    Map<Long, String> metadata(Manifest copy, List<Long> ordinals);
}
