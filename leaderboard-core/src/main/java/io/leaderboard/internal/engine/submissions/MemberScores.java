package io.leaderboard.internal.engine.submissions;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.Scores;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Aggregator;
import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.spi.Write;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one member has in each table, in one course of events. A window's steps are slots of their own, so that only some need be known. */
final class MemberScores {
    /** A table, or one step of a window. The slot of a window itself has only the metadata. */
    record Slot(String table, long step) {
        private static final long NO_STEP = Long.MAX_VALUE;

        static Slot of(String table) {
            return new Slot(table, NO_STEP);
        }
    }

    record Value(TableRow.Sum sum, String metadata) {
        static boolean haveSameScore(@Nullable Value one, @Nullable Value other) {
            return Arrays.equals(one == null ? null : one.sum.score(), other == null ? null : other.sum.score());
        }

        static boolean areSame(@Nullable Value one, @Nullable Value other) {
            return haveSameScore(one, other)
                    && (one == null
                            || other == null
                            || (one.sum.nanos() == other.sum.nanos()
                                    && one.sum.onlyZeros() == other.sum.onlyZeros()
                                    && one.metadata.equals(other.metadata)));
        }
    }

    private final Rules rules;
    private final ScoreCodec codec;
    private final byte[] member;
    private final Map<String, NavigableMap<Long, Value>> tables = new HashMap<>();

    MemberScores(Rules rules, byte[] member) {
        this.rules = rules;
        this.member = member;
        codec = rules.codec();
    }

    @Nullable
    Value get(Slot slot) {
        return slotsOf(slot.table).get(slot.step);
    }

    void set(Slot slot, @Nullable Value value) {
        slotsOf(slot.table).compute(slot.step, (same, old) -> value);
    }

    /** Returns the known steps of a window by their starts. Changes to the map change the window. */
    NavigableMap<Long, Value> steps(String window) {
        return slotsOf(window).headMap(Slot.NO_STEP, false);
    }

    /** Returns the value of a window's own slot. */
    Value ofWindow(String metadata) {
        return new Value(new TableRow.Sum(new long[codec.columns()], 0, false), metadata);
    }

    /** Returns the row in a table that is no window. */
    @Nullable
    TableRow row(String table) {
        Value own = get(Slot.of(table));
        return own == null ? null : new TableRow(member, own.sum, own.metadata, List.of());
    }

    /** Returns the row in a window whose steps are all known. */
    @Nullable
    TableRow rowOfWindow(String window) {
        Map<Long, Value> steps = steps(window);
        if (steps.isEmpty()) {
            return null;
        }
        List<TableRow.Sum> sums = steps.values().stream().map(Value::sum).toList();
        TableRow.Sum timed = Aggregator.timingStep(sums);
        long[] total = unlessOverflown(Scores.total(
                codec.columns(), sums.stream().map(TableRow.Sum::score).toList(), List.of()));
        return rowOfWindow(
                window,
                new TableRow.Sum(unlessOverflown(codec.holds(total) ? total : null), timed.nanos(), timed.onlyZeros()),
                steps);
    }

    /** Returns a window's row with only the step of a submission. Nothing reads its sum. */
    @Nullable
    TableRow rowOfStep(String window, long step, long nanos) {
        return get(Slot.of(window)) == null
                ? null
                : rowOfWindow(
                        window,
                        new TableRow.Sum(new long[codec.columns()], nanos, false),
                        steps(window).subMap(step, true, step, true));
    }

    private TableRow rowOfWindow(String window, TableRow.Sum sum, Map<Long, Value> steps) {
        Value own = get(Slot.of(window));
        return new TableRow(
                member,
                sum,
                own == null ? "" : own.metadata,
                steps.entrySet().stream()
                        .map(step -> new TableRow.Step(step.getKey(), step.getValue().sum))
                        .toList());
    }

    void apply(LogEntry entry) {
        List<LogEntry.Target> targets = entry.rankings();
        if (entry.kind() == Write.Kind.REMOVE) {
            remove(targets);
            return;
        }
        Write write = new Write(entry.kind(), member, entry.score(), entry.nanos(), null, List.of(), Write.NO_USE)
                .withMetadata(entry.metadata());
        Position before = position(targets.get(0).table());
        for (LogEntry.Target target : targets) {
            Table.Window window = target.window();
            if (window != null) {
                applyToWindow(target.table(), window.step(), write);
            } else if (target.role() == Table.Role.TOTAL) {
                follow(
                        target.table(),
                        before,
                        requireNonNull(position(targets.get(0).table())),
                        write);
            } else {
                Position current = position(target.table());
                Position next = unlessOverflown(Aggregator.next(rules, current, write));
                put(target.table(), next, Aggregator.metadata(rules, write, current, differ(current, next)));
            }
        }
    }

    private void follow(String total, @Nullable Position before, Position after, Write write) {
        Position current = position(total);
        if (differ(before, after)) {
            Position next = unlessOverflown(Aggregator.total(rules, current, before, after, write.nanos(), member));
            put(total, next, Aggregator.metadata(rules, write, current, true));
        } else if (current != null && !requireNonNull(before).metadata().equals(after.metadata())) {
            put(total, current, Aggregator.metadata(rules, write, current, false));
        }
    }

    private void applyToWindow(String window, long start, Write write) {
        TableRow row = write.kind() == Write.Kind.SUBMIT ? null : rowOfWindow(window);
        boolean keepsSteps = row != null
                && (write.kind() == Write.Kind.PUT_IF_ABSENT
                        || (write.kind() == Write.Kind.SET
                                && Arrays.equals(row.sum().score(), write.score())));
        if (!keepsSteps) {
            Value old = steps(window).get(start);
            if (write.kind() != Write.Kind.SUBMIT) {
                steps(window).clear();
            }
            steps(window)
                    .put(
                            start,
                            new Value(
                                    unlessOverflown(Aggregator.step(codec, old == null ? null : old.sum, write)), ""));
        }
        set(Slot.of(window), ofWindow(Aggregator.metadata(rules, write, position(window), true)));
    }

    /** A total loses only the member's score in the first table, and the member if that is all. */
    private void remove(List<LogEntry.Target> targets) {
        Position first = position(targets.get(0).table());
        for (LogEntry.Target target : targets) {
            Position current = position(target.table());
            if (target.role() != Table.Role.TOTAL) {
                slotsOf(target.table()).clear();
            } else if (first != null && current != null) {
                Position rest = unlessOverflown(Aggregator.without(rules, current, first, member));
                put(target.table(), rest, rest.metadata());
                if (Scores.isZero(codec.score(rest))) {
                    slotsOf(target.table()).clear();
                }
            }
        }
    }

    private boolean differ(@Nullable Position current, Position next) {
        return current == null || codec.compare(current, next) != 0;
    }

    private @Nullable Position position(String table) {
        Value own = get(Slot.of(table));
        return own == null ? null : own.sum.position(codec, member).withMetadata(own.metadata);
    }

    private void put(String table, Position position, String metadata) {
        set(Slot.of(table), new Value(TableRow.Sum.of(codec, position), metadata));
    }

    private NavigableMap<Long, Value> slotsOf(String table) {
        return tables.computeIfAbsent(table, any -> new TreeMap<>());
    }

    private static <T> T unlessOverflown(@Nullable T result) {
        if (result == null) {
            throw new Replay.Impossible("without it, the member's sum would be more than the board holds");
        }
        return result;
    }
}
