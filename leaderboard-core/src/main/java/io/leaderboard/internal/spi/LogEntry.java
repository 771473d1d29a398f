package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.period.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One write in a member's log.
 *
 * @param id the event id, or a random one
 * @param values the unscaled values as they were given, or none if they are the score
 * @param receivedMillis the board's clock when the write was made
 * @param revokedMillis the same for its revocation, or {@link #STANDING}
 * @param targets the rankings that it went to, and last the table of attempts if it used one
 * @param edition that of the first target, which tells whether the ranking has been replaced since
 * @param before by table, what the member had there just before. Of a window's steps, a submission has only the one that it went to
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
public record LogEntry(
        Write.Kind kind,
        String id,
        long[] values,
        long[] score,
        long nanos,
        String metadata,
        long receivedMillis,
        long revokedMillis,
        List<Target> targets,
        long edition,
        Map<String, TableRow> before) {
    public static final long STANDING = Long.MIN_VALUE;

    private static final int BYTES_OF_A_PLAIN_PART = 40;

    /** A table by its name. */
    public record Target(String table, Table.Role role, Table.@Nullable Window window) {}

    /** Returns the entry of a write, without what came before it. */
    public static LogEntry of(Write write) {
        Write.Origin origin = write.origin();
        return new LogEntry(
                write.kind(),
                origin == null || origin.id().isEmpty()
                        ? Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX)
                        : origin.id(),
                origin == null || Arrays.equals(origin.values(), write.score()) ? new long[0] : origin.values(),
                write.score(),
                write.kind().scores() ? write.nanos() : TimeUnit.MILLISECONDS.toNanos(write.clockMillis()),
                write.metadata(),
                write.clockMillis(),
                STANDING,
                write.targets().stream()
                        .map(table -> new Target(table.name(), table.role(), table.window()))
                        .toList(),
                0,
                Map.of());
    }

    public boolean revoked() {
        return revokedMillis != STANDING;
    }

    public List<Target> rankings() {
        return targets.stream()
                .filter(target -> target.role != Table.Role.ATTEMPTS)
                .toList();
    }

    public LogEntry withBefore(Map<String, TableRow> rows) {
        return new LogEntry(
                kind, id, values, score, nanos, metadata, receivedMillis, revokedMillis, targets, edition, rows);
    }

    public LogEntry inEdition(long other) {
        return new LogEntry(
                kind, id, values, score, nanos, metadata, receivedMillis, revokedMillis, targets, other, before);
    }

    public LogEntry asRevoked(long millis) {
        return new LogEntry(
                kind, id, values, score, nanos, metadata, receivedMillis, millis, targets, edition, Map.of());
    }

    /** Estimates the stored size. */
    public int bytes() {
        int bytes = BYTES_OF_A_PLAIN_PART * (1 + targets.size()) + id.length() + metadata.length();
        for (TableRow row : before.values()) {
            bytes += row.metadata().length()
                    + BYTES_OF_A_PLAIN_PART * row.steps().size();
        }
        return bytes;
    }
}
