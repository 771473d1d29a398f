package io.leaderboard.internal.memory;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.AttemptLimit;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.Scores;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Aggregator;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.TableRow;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One shard's tables, with their floors and editions. Not thread-safe. */
final class MemoryTables {
    private static final int ROLLED_AT_ONCE = 200;

    final MemoryAttempts attempts = new MemoryAttempts();
    final MemoryFeed feed = new MemoryFeed();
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
        return Stream.concat(tables.keySet().stream(), attempts.names().stream())
                .collect(Collectors.toSet());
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
        attempts.drop(table);
        editions.remove(table);
        feed.noteWhole(table);
        version++;
    }

    /** Returns whether the swap waits to be confirmed. */
    boolean promote(Rules rules, Table staged, Table live, long edition, boolean confirmed) {
        if (editions.getOrDefault(live.name(), 0L) >= edition) {
            return false;
        }
        MemoryTable found = tables.get(staged.name());
        if (found == null || (found.size() == 0 && !confirmed)) {
            tables.put(staged.name(), MemoryTable.of(rules, feed));
            return true;
        }
        tables.remove(staged.name());
        tables.put(live.name(), found);
        editions.put(live.name(), edition);
        feed.noteWhole(live.name());
        version++;
        return false;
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

    /** Returns false, because one step is enough here. */
    boolean refill(Table table) {
        if (tables.get(table.name()) instanceof MemoryTopTable top) {
            Edge before = top.edge();
            top.refill(isClosed(table));
            version += Objects.equals(before, top.edge()) ? 0 : 1;
        }
        return false;
    }

    <T> Answer<T> read(Table table, Function<@Nullable MemoryTable, T> read) {
        Table.Window bounds = table.window();
        MemoryWindow window = bounds == null ? null : windows.get(table.name());
        boolean behind = bounds != null && window != null && window.isBehind(bounds.oldest());
        return new Answer<>(read.apply(tables.get(table.name())), editions.getOrDefault(table.name(), 0L), behind);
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

    void revise(Rules rules) {
        tables.replaceAll((name, table) -> table.under(rules));
    }

    /** Returns -1 if there is no such table. */
    long edition(String table) {
        return tables.containsKey(table) || attempts.names().contains(table) ? editions.getOrDefault(table, 0L) : -1;
    }

    /** Replaces a table by an empty one of this edition, or with -1 by none. */
    void empty(Rules rules, String table, long edition) {
        drop(table);
        if (edition >= 0 && !table.startsWith(AttemptLimit.TABLES)) {
            tables.put(table, MemoryTable.of(rules, feed));
            editions.put(table, edition);
        }
    }

    Stream<byte[]> members(String table) {
        MemoryTable found = tables.get(table);
        return found == null ? attempts.members(table).stream().map(MemoryShard::bytes) : found.members();
    }

    @Nullable
    MemoryRow row(Table table, byte[] member) {
        MemoryTable found = tables.get(table.name());
        Position position = found == null ? null : found.find(member);
        MemoryWindow window = windows.get(table.name());
        return position == null ? null : new MemoryRow(position, window == null ? List.of() : window.stepsOf(member));
    }

    /** Null removes the member. */
    void setRow(Rules rules, Table table, byte[] member, @Nullable MemoryRow row) {
        Optional.ofNullable(windows.get(table.name())).ifPresent(window -> window.forget(member));
        if (row == null) {
            Optional.ofNullable(tables.get(table.name())).ifPresent(found -> found.remove(member));
        } else {
            row.steps().forEach(step -> window(rules, table).put(member, step.start(), step.sum()));
            put(rules, table, member, row.position());
        }
        version++;
    }

    /** Returns whether the member was ranked in any of the tables. */
    boolean erase(List<Table> targets, byte[] member) {
        boolean ranked = remove(targets, member);
        for (Table target : targets) {
            attempts.set(target, member, 0);
            if (tables.get(target.name()) instanceof MemoryTopTable top) {
                top.forgetInEdge(member);
            }
        }
        return ranked;
    }

    /** Applies a write to all its targets or to none. */
    Ack.Status score(Rules rules, Write write) {
        if (write.targets().stream().anyMatch(this::isClosed)) {
            return Ack.Status.CLOSED;
        }
        byte[] member = write.member();
        Table last = write.targets().get(write.targets().size() - 1);
        boolean isAttempt = last.role() == Table.Role.ATTEMPTS;
        if (isAttempt && attempts.used(last, member) >= rules.maxAttempts()) {
            return Ack.Status.NO_ATTEMPTS;
        }
        Position before = find(write.targets().get(0), member);
        Position after = Aggregator.next(rules, before, write);
        boolean firstMoved = false;
        boolean applies = false;
        List<BooleanSupplier> changes = new ArrayList<>(write.targets().size());
        for (Table target : write.targets().subList(0, write.targets().size() - (isAttempt ? 1 : 0))) {
            Position current = changes.isEmpty() ? before : find(target, member);
            boolean follows = !changes.isEmpty() && target.role() == Table.Role.TOTAL;
            if (follows && !firstMoved && (!applies || current == null)) {
                continue;
            }
            Position next;
            if (follows) {
                next = firstMoved ? Aggregator.total(rules, current, before, after, write.nanos(), member) : current;
            } else {
                next = changes.isEmpty() ? after : Aggregator.next(rules, current, write);
            }
            if (next == null) {
                return Ack.Status.OVERFLOW;
            }
            boolean moved = current == null || rules.codec().compare(current, next) != 0;
            String metadata = Aggregator.metadata(rules, write, current, moved || (follows && firstMoved));
            if (changes.isEmpty()) {
                firstMoved = moved;
                applies = moved || !metadata.equals(requireNonNull(current).metadata());
            }
            BooleanSupplier change = plan(rules, target, write, current, next, metadata);
            if (change == null) {
                return Ack.Status.OVERFLOW;
            }
            changes.add(change);
        }
        if (isAttempt) {
            attempts.count(last, member);
        }
        boolean firstChanged = false;
        for (int i = 0; i < changes.size(); i++) {
            boolean changed = changes.get(i).getAsBoolean();
            version += changed ? 1 : 0;
            firstChanged |= changed && i == 0;
        }
        return firstChanged ? Ack.Status.APPLIED : Ack.Status.UNCHANGED;
    }

    /** Loads a row into the first target. If it is combined and only one of two scores counts, the totals lose the other. */
    Ack.Status load(Rules rules, Write write) {
        Table table = write.targets().get(0);
        byte[] member = write.member();
        Position own = find(table, member);
        Ack.Status end = score(rules, write.withTargets(List.of(table), write.clockMillis()));
        if (own != null && write.targets().size() > 1 && end.compareTo(Ack.Status.UNCHANGED) <= 0) {
            Position dropped = rules.codec().compare(own, requireNonNull(find(table, member))) == 0
                    ? rules.codec().place(write.score(), write.nanos(), member)
                    : own;
            for (Table total : write.targets().subList(1, write.targets().size())) {
                Position current = find(total, member);
                Position rest = current == null ? null : Aggregator.without(rules, current, dropped, member);
                if (rest != null) {
                    put(rules, total, member, rest);
                    version++;
                }
            }
        }
        return end;
    }

    /** As {@link #remove}, but a total loses only the member's score in the first target, and the member if that is all. */
    boolean removeFromFirst(Rules rules, List<Table> targets, byte[] member) {
        List<Table> totals = targets.stream()
                .filter(target -> target.role() == Table.Role.TOTAL)
                .toList();
        Position before = totals.isEmpty() || isClosed(targets.get(0)) ? null : find(targets.get(0), member);
        Map<Table, Position> rests = new HashMap<>();
        for (Table total : before == null ? List.<Table>of() : totals) {
            Position current = find(total, member);
            if (current != null) {
                Position rest = Aggregator.without(rules, current, before, member);
                if (rest == null || isClosed(total)) {
                    return false;
                }
                rests.put(total, rest);
            }
        }
        rests.forEach((total, rest) -> {
            if (Scores.isZero(rules.codec().score(rest))) {
                table(rules, total).remove(member);
            } else {
                put(rules, total, member, rest);
            }
        });
        return remove(
                targets.stream().filter(target -> !totals.contains(target)).toList(), member);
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
    private @Nullable BooleanSupplier plan(
            Rules rules, Table target, Write write, @Nullable Position current, Position scored, String metadata) {
        byte[] member = write.member();
        Position next = scored.withMetadata(metadata);
        Table.Window bounds = target.window();
        boolean submit = write.kind().combines();
        if (bounds == null || (!submit && scored.equals(current))) {
            return () -> put(rules, target, member, next);
        }
        MemoryWindow window = window(rules, target);
        TableRow.Sum step = window.combined(write, bounds.step());
        return step == null
                ? null
                : () -> {
                    if (!submit) {
                        window.forget(member);
                    }
                    window.put(member, bounds.step(), step);
                    return put(rules, target, member, next);
                };
    }

    private boolean put(Rules rules, Table target, byte[] member, Position position) {
        MemoryTable table = table(rules, target);
        boolean changed = table.put(member, position);
        if (table instanceof MemoryTopTable top && !target.isReopened()) {
            top.trim();
        }
        return changed;
    }

    private MemoryWindow window(Rules rules, Table table) {
        return windows.computeIfAbsent(table.name(), name -> new MemoryWindow(rules.codec(), table(rules, table)));
    }

    /** Returns a table, and makes it if there is none. */
    MemoryTable table(Rules rules, Table table) {
        return tables.computeIfAbsent(table.name(), name -> MemoryTable.of(rules, feed));
    }
}
