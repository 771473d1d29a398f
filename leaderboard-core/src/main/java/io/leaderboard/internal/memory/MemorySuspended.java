package io.leaderboard.internal.memory;

import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Write;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that one shard's suspended members have left its tables with. Not thread-safe. */
final class MemorySuspended {
    record Kept(long edition, MemoryRow row) {}

    /** A member's rows by table. Immutable. */
    record Rows(Map<String, Kept> byTable) {}

    final Map<ByteBuffer, Rows> byMember = new HashMap<>();
    private final MemoryTables tables;

    MemorySuspended(MemoryTables tables) {
        this.tables = tables;
    }

    void suspend(Rules rules, List<Table> targets, byte[] member) {
        for (Table target : targets) {
            MemoryRow row = tables.isClosed(target) ? null : tables.row(target, member);
            if (row != null) {
                swap(target, member, new Kept(tables.edition(target.name()), row));
                tables.setRow(rules, target, member, null);
            }
        }
    }

    /** Loads a row among those that its member has left. It uses tables of its own, in which the row can push out nobody. */
    Ack.Status load(Rules rules, Write write) {
        MemoryTables apart = new MemoryTables();
        byte[] member = write.member();
        for (Table target : write.targets()) {
            Kept kept = swap(target, member, null);
            if (kept != null && kept.edition == Math.max(0, tables.edition(target.name()))) {
                apart.setRow(rules, target, member, kept.row);
            }
        }
        Ack.Status end = apart.load(rules, write);
        for (Table target : write.targets()) {
            MemoryRow row = apart.row(target, member);
            if (row != null) {
                tables.table(rules, target);
                swap(target, member, new Kept(tables.edition(target.name()), row));
            }
        }
        return end;
    }

    /** With {@code restore} false, the rows are only forgotten. */
    void takeOut(Rules rules, List<Table> targets, byte[] member, boolean restore) {
        for (Table target : targets) {
            Kept kept = swap(target, member, null);
            if (restore
                    && kept != null
                    && kept.edition == tables.edition(target.name())
                    && !tables.isClosed(target)
                    && tables.row(target, member) == null) {
                tables.setRow(rules, target, member, kept.row);
            }
        }
        if (targets.isEmpty()) {
            byMember.remove(ByteBuffer.wrap(member));
        }
    }

    @Nullable
    MemoryRow row(Table table, byte[] member) {
        Rows rows = byMember.get(ByteBuffer.wrap(member));
        Kept kept = rows == null ? null : rows.byTable.get(table.name());
        return kept == null || kept.edition != Math.max(0, tables.edition(table.name())) ? null : kept.row;
    }

    /** Null forgets the row. */
    void setRow(Table table, byte[] member, @Nullable MemoryRow row) {
        swap(table, member, row == null ? null : new Kept(Math.max(0, tables.edition(table.name())), row));
    }

    private @Nullable Kept swap(Table table, byte[] member, @Nullable Kept next) {
        Rows before = byMember.remove(ByteBuffer.wrap(member));
        Map<String, Kept> rows = new HashMap<>(before == null ? Map.of() : before.byTable);
        Kept earlier = next == null ? rows.remove(table.name()) : rows.put(table.name(), next);
        if (!rows.isEmpty()) {
            byMember.put(ByteBuffer.wrap(member), new Rows(rows));
        }
        return earlier;
    }
}
