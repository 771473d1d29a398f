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
 * @param targets the rankings that it went to, and last the table of attempts if it used one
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
        boolean revoked,
        List<Target> targets,
        Map<String, TableRow> before) {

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
                false,
                write.targets().stream()
                        .map(table -> new Target(table.name(), table.role(), table.window()))
                        .toList(),
                Map.of());
    }

    public List<Target> rankings() {
        return targets.stream()
                .filter(target -> target.role != Table.Role.ATTEMPTS)
                .toList();
    }

    public LogEntry withBefore(Map<String, TableRow> rows) {
        return new LogEntry(kind, id, values, score, nanos, metadata, receivedMillis, revoked, targets, rows);
    }

    public LogEntry asRevoked() {
        return new LogEntry(kind, id, values, score, nanos, metadata, receivedMillis, true, targets, Map.of());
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
