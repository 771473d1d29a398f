package io.leaderboard.internal.memory;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.spi.Write;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a shard's logs in step with its tables. It runs under the shard's lock. */
record MemoryLogging(Rules rules, MemoryLogs logs, MemoryTables tables, MemorySuspended suspended) {
    /** Applies a write, and notes it in its member's log. */
    Ack.Status noting(Write write, Supplier<Ack.Status> apply) {
        LogEntry entry = write.isLogged()
                ? LogEntry.of(write)
                        .inEdition(Math.max(
                                0, tables.edition(write.targets().get(0).name())))
                        .withBefore(rowsBefore(write))
                : null;
        Ack.Status end = apply.get();
        if (end == Ack.Status.APPLIED
                || (end == Ack.Status.UNCHANGED && write.kind().scores())) {
            if (entry != null) {
                logs.append(write.member(), entry);
            } else if (write.sealsLog()) {
                logs.seal(write.member());
            }
        }
        return end;
    }

    /** Applies a {@link Write.Rewrite} if all is as it expects, and returns whether it did. */
    boolean rewrite(Write write, boolean isBanned, boolean isSuspended) {
        Write.Rewrite rewrite = requireNonNull(write.rewrite());
        byte[] member = write.member();
        if (!rewrite.log().fits(logs.of(member).stamp())
                || write.targets().stream()
                        .anyMatch(table -> tables.isClosed(table)
                                || !hasScore(table, member, rewrite.expected().get(table.name())))) {
            return false;
        }
        for (Table table : write.targets()) {
            TableRow next = rewrite.rows().get(table.name());
            MemoryRow row = next == null || isBanned
                    ? null
                    : new MemoryRow(
                            next.sum().position(rules.codec(), member).withMetadata(next.metadata()), next.steps());
            if (table.role() == Table.Role.ATTEMPTS) {
                tables.attempts.set(table, member, tables.attempts.used(table, member) - 1);
            } else if (tables.row(table, member) == null && (isSuspended || suspended.row(table, member) != null)) {
                suspended.setRow(table, member, row);
            } else {
                tables.setRow(rules, table, member, row);
            }
        }
        logs.replace(rewrite.log());
        return true;
    }

    private boolean hasScore(Table table, byte[] member, @Nullable TableRow expected) {
        MemoryRow aside = suspended.row(table, member);
        Position own = aside == null ? tables.find(table, member) : aside.position();
        return Arrays.equals(
                own == null ? null : rules.codec().score(own),
                expected == null ? null : expected.sum().score());
    }

    private Map<String, TableRow> rowsBefore(Write write) {
        Map<String, TableRow> rows = new HashMap<>();
        for (Table table : write.targets()) {
            Table.Window window = table.window();
            if (!tables.isClosed(table) && tables.find(table, write.member()) != null) {
                MemoryRow row = requireNonNull(tables.row(table, write.member()));
                List<TableRow.Step> steps = row.steps().stream()
                        .filter(step -> write.kind() != Write.Kind.SUBMIT
                                || step.start() == requireNonNull(window).step())
                        .toList();
                rows.put(table.name(), TableRow.of(rules.codec(), row.position(), steps));
            }
        }
        return Map.copyOf(rows);
    }
}
