package io.leaderboard.archive.jdbc;

import static java.util.Objects.requireNonNull;

import io.leaderboard.archive.Archive;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.archive.spi.Series;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;

/**
 * An archive in the tables {@code leaderboard_periods}, {@code leaderboard_entries} and {@code leaderboard_metadata} of MySQL, MariaDB, PostgreSQL, H2
 * or ClickHouse. Any number of boards can share one. Thread-safe.
 *
 * <p>Each statement borrows a connection, so the source should be a pool, on the primary, that does not join the
 * application's transactions. A statement may take a minute. The source stays the caller's to close.
 *
 * <p>On ClickHouse, the archive turns on {@code fsync_after_insert}, {@code fsync_part_directory} and
 * {@code min_rows_to_fsync_after_merge}. A deletion is a mutation there. The archive waits up to a minute for its rows to go, and
 * otherwise fails, so that an erasure stays pending.
 */
public final class JdbcArchive implements Archive {
    private final Database database;
    private final PeriodTable periods;
    private final EntryTable entries;
    private final MetadataTable metadata;
    private final ClickHouseSync sync;

    private JdbcArchive(DataSource source) {
        database = new Database(source);
        periods = new PeriodTable(database);
        entries = new EntryTable(database);
        metadata = new MetadataTable(database);
        sync = new ClickHouseSync(database);
    }

    /** Returns the archive in a database, whose kind is asked on first use. No I/O. */
    public static JdbcArchive in(DataSource source) {
        return new JdbcArchive(requireNonNull(source, "source"));
    }

    /**
     * Creates the tables unless they exist, and returns this archive. Several instances may call it at once. For a migration
     * tool, the same statements are in the jar under {@code io/leaderboard/archive/jdbc/}, in {@code mysql}, {@code
     * postgresql}, {@code h2} and {@code clickhouse}.
     */
    public JdbcArchive createSchema() {
        Schema.create(database);
        return this;
    }

    @Override
    public void write(Manifest draft, Iterator<List<ArchivedRow>> batches) {
        if (database.dialect() == Dialect.CLICKHOUSE) {
            sync.switchOn(List.of("leaderboard_periods", "leaderboard_entries"));
        }
        if (draft.hasMetadata()) {
            // Without the table this fails now, and leaves no draft that could not be deleted.
            metadata.find(draft, List.of(0L));
        }
        periods.add(draft);
        entries.insert(draft, batches);
    }

    @Override
    public void publish(Manifest manifest) {
        periods.publish(manifest);
    }

    @Override
    public void checkDurable() {
        if (database.dialect() == Dialect.CLICKHOUSE) {
            sync.checkPossible();
        }
    }

    @Override
    public void delete(Manifest copy) {
        periods.withdraw(copy);
        entries.delete(copy);
        if (copy.hasMetadata()) {
            metadata.delete(copy);
        }
        periods.remove(copy);
    }

    @Override
    public List<Manifest> find(Series series, long fromMillis, long toMillis) {
        return periods.find(series, fromMillis, toMillis);
    }

    @Override
    public List<Manifest> endedBy(String board, long millis, long afterId, int limit) {
        return periods.endedBy(board, millis, afterId, limit);
    }

    @Override
    public List<ArchivedRow> rows(Manifest copy, long firstOrdinal, int count) {
        return entries.range(copy, firstOrdinal, count);
    }

    @Override
    public Map<Long, List<ArchivedRow>> lookUp(List<Manifest> copies, List<String> members) {
        return entries.lookUp(copies, members);
    }

    @Override
    public void writeMetadata(Manifest draft, Iterator<List<String>> batches) {
        if (database.dialect() == Dialect.CLICKHOUSE) {
            sync.switchOn(List.of(MetadataTable.NAME));
        }
        metadata.insert(draft, batches);
    }

    @Override
    public Map<Long, String> metadata(Manifest copy, List<Long> ordinals) {
        return metadata.find(copy, ordinals);
    }

    @Override
    public String toString() {
        return database.toString();
    }
}
