package io.leaderboard.archive.jdbc;

import io.leaderboard.archive.ArchiveException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Removes a copy's rows from a table. ClickHouse only queues a deletion, so this waits until the rows are gone. It
 * counts them, because old servers lack the setting {@code mutations_sync}.
 */
record ClickHouseDeletion(Database database, String table, long copyId) {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);

    void run() {
        if (!hasRows()) {
            return;
        }
        database.update("ALTER TABLE " + table + " DELETE WHERE copy_id = ?", List.of(copyId));
        long start = System.nanoTime();
        for (long pause = 5_000_000; hasRows(); pause = Math.min(2 * pause, LONGEST_PAUSE.toNanos())) {
            if (System.nanoTime() - start > PATIENCE.toNanos()
                    || Thread.currentThread().isInterrupted()) {
                throw new ArchiveException(database + " has yet to delete the rows of copy " + copyId + " from " + table
                        + "; see system.mutations");
            }
            LockSupport.parkNanos(pause);
        }
    }

    private boolean hasRows() {
        return database
                .query("SELECT count() FROM " + table + " WHERE copy_id = ?", List.of(copyId), row -> row.getLong(1))
                .stream()
                .anyMatch(count -> count > 0);
    }
}
