package io.leaderboard.internal.memory;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One shard's tables, with their floors and editions. Not thread-safe. */
final class MemoryTables {
    private static final int ROLLED_AT_ONCE = 200;

    private final Map<String, MemoryTable> tables = new HashMap<>();
    private final Map<String, MemoryWindow> windows = new HashMap<>();
    private final Map<String, Long> floors = new HashMap<>();
    private final Map<String, Long> editions = new HashMap<>();

    // The version starts at random, so that a partition that is dropped and written again does not repeat one.
    private long version = ThreadLocalRandom.current().nextLong();

    long version() {
        return version;
    }

    Set<String> names() {
        return Set.copyOf(tables.keySet());
    }

    Set<String> partlyOrdered() {
        return tables.entrySet().stream()
                .filter(table -> table.getValue().edge() != null)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    Map<String, Long> floors() {
        return Map.copyOf(floors);
    }

    void raiseFloor(String view, long floor) {
        floors.merge(view, floor, Math::max);
    }

    boolean isClosed(Table table) {
        return table.order() < floors.getOrDefault(table.view(), Table.NO_FLOOR);
    }

    void drop(String table) {
        tables.remove(table);
        windows.remove(table);
        editions.remove(table);
        version++;
    }

    void promote(Rules rules, Table staged, Table live, long edition) {
        if (editions.getOrDefault(live.name(), 0L) < edition) {
            tables.put(
                    live.name(),
                    Objects.requireNonNullElseGet(tables.remove(staged.name()), () -> MemoryTable.of(rules)));
            editions.put(live.name(), edition);
            version++;
        }
    }

    boolean roll(Table table) {
        MemoryWindow window = windows.get(table.name());
        long oldest = requireNonNull(table.window()).oldest();
        if (window == null || !window.isBehind(oldest)) {
            return false;
        }
        version++;
        return window.roll(oldest, ROLLED_AT_ONCE);
    }

    boolean refill(Table table) {
        if (!(tables.get(table.name()) instanceof MemoryTopTable top)) {
            return false;
        }
        Edge before = top.edge();
        boolean more = top.refill(isClosed(table));
        version += Objects.equals(before, top.edge()) ? 0 : 1;
        return more;
    }

    <T> Answer<T> read(Table table, Function<MemoryTable, T> ifPresent, Supplier<T> ifAbsent) {
        MemoryTable found = tables.get(table.name());
        Table.Window bounds = table.window();
        MemoryWindow window = bounds == null ? null : windows.get(table.name());
        return new Answer<>(
                found == null ? ifAbsent.get() : ifPresent.apply(found),
                editions.getOrDefault(table.name(), 0L),
                bounds != null && window != null && window.isBehind(bounds.oldest()));
    }

    /** Returns a member's position. In a rolling window, it first subtracts the member's expired steps. */
    @Nullable
    Position find(Table table, byte[] member) {
        Table.Window bounds = table.window();
        MemoryWindow window = bounds == null ? null : windows.get(table.name());
        if (bounds != null && window != null && window.isBehind(bounds.oldest())) {
            window.expire(member, bounds.oldest());
            version++;
        }
        MemoryTable found = tables.get(table.name());
        return found == null ? null : found.find(member);
    }

    /** Applies a write to all its targets or to none. */
    Ack.Status score(Rules rules, Write write) {
        if (write.targets().stream().anyMatch(this::isClosed)) {
            return Ack.Status.CLOSED;
        }
        List<BooleanSupplier> changes = new ArrayList<>(write.targets().size());
        for (Table target : write.targets()) {
            BooleanSupplier change = plan(rules, target, write);
            if (change == null) {
                return Ack.Status.OVERFLOW;
            }
            changes.add(change);
        }
        boolean firstChanged = false;
        for (int i = 0; i < changes.size(); i++) {
            boolean changed = changes.get(i).getAsBoolean();
            version += changed ? 1 : 0;
            firstChanged |= changed && i == 0;
        }
        return firstChanged ? Ack.Status.APPLIED : Ack.Status.UNCHANGED;
    }

    /** Returns whether the member was ranked in any of the tables that are open. */
    boolean remove(List<Table> targets, byte[] member) {
        boolean ranked = false;
        for (Table target : targets) {
            if (!isClosed(target) && find(target, member) != null) {
                requireNonNull(tables.get(target.name())).remove(member);
                Optional.ofNullable(windows.get(target.name())).ifPresent(window -> window.forget(member));
                ranked = true;
                version++;
            }
        }
        return ranked;
    }

    /** Prepares the change to one table, or returns null on overflow. The change tells whether the member moved. */
    private @Nullable BooleanSupplier plan(Rules rules, Table target, Write write) {
        byte[] member = write.member();
        Position current = find(target, member);
        Position next = Aggregator.next(rules, current, write);
        Table.Window bounds = target.window();
        if (next == null) {
            return null;
        }
        if (bounds == null) {
            return () -> {
                MemoryTable table = table(rules, target);
                boolean moved = table.put(member, next);
                if (table instanceof MemoryTopTable top && !target.isReopened()) {
                    top.trim();
                }
                return moved;
            };
        }
        boolean submit = write.kind() == Write.Kind.SUBMIT;
        if (!submit && next.equals(current)) {
            return () -> false;
        }
        MemoryWindow window =
                windows.computeIfAbsent(target.name(), name -> new MemoryWindow(rules.codec(), table(rules, target)));
        MemoryWindow.Step step = window.combined(write, bounds.step());
        return step == null
                ? null
                : () -> {
                    if (!submit) {
                        window.forget(member);
                    }
                    window.put(member, bounds.step(), step);
                    return table(rules, target).put(member, next);
                };
    }

    private MemoryTable table(Rules rules, Table table) {
        return tables.computeIfAbsent(table.name(), name -> MemoryTable.of(rules));
    }
}
