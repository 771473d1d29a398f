package io.leaderboard.internal.engine.submissions;

import io.leaderboard.internal.engine.submissions.MemberScores.Slot;
import io.leaderboard.internal.engine.submissions.MemberScores.Value;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.spi.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a member would have without one entry of its log. It replays the entries twice, as they were and without that
 * one. Each entry says what the member had before it. Where the first course differs from that, something outside the log has changed the
 * score, such as a ban.
 */
final class Replay {
    /** Says why the result cannot be known or stored. */
    static final class Impossible extends RuntimeException {
        private static final long serialVersionUID = 1;

        Impossible(String cause) {
            super(cause);
        }
    }

    /** A slot's value in both courses. */
    private record Pair(@Nullable Value with, @Nullable Value without) {}

    private final MemberScores with;
    private final MemberScores without;
    private final Map<Slot, List<Pair>> history = new HashMap<>();
    private final Set<String> windowsKnownWhole = new HashSet<>();
    private final Map<String, Long> editions = new HashMap<>();
    private final Set<Slot> replaced = new HashSet<>();
    private final List<LogEntry> entries;

    Replay(Rules rules, MemberLog log, int revoked, long nowMillis) {
        with = new MemberScores(rules, log.member());
        without = new MemberScores(rules, log.member());
        entries = new ArrayList<>(log.entries());
        // The earlier entries tell which steps of a window the member has.
        for (int i = log.sealed(); i < entries.size(); i++) {
            LogEntry entry = entries.get(i);
            if (!entry.revoked()) {
                LogEntry rebased = rebased(entry);
                entries.set(i, i == revoked ? entry.asRevoked(nowMillis) : rebased);
                with.apply(entry);
                if (i != revoked) {
                    without.apply(entry);
                }
            }
        }
    }

    /** Returns the log as it would be, so that a later revocation can start from any entry. */
    List<LogEntry> entries() {
        return entries;
    }

    /** Takes the member's present row in a table, and returns the one that it would have. */
    @Nullable
    TableRow rowInPlaceOf(Table table, long edition, @Nullable TableRow present) {
        noteEdition(table.name(), edition);
        return alignWhole(table.name(), table.window(), present);
    }

    /** A replacement can give any score, also the one that the member has or once had. */
    private void noteEdition(String table, long edition) {
        Long earlier = editions.put(table, edition);
        if (earlier != null && earlier != edition) {
            history.remove(Slot.of(table));
            replaced.add(Slot.of(table));
        }
    }

    private LogEntry rebased(LogEntry entry) {
        // Only a board's first view can have been replaced.
        noteEdition(entry.targets().get(0).table(), entry.edition());
        Map<String, TableRow> rows = new HashMap<>();
        for (LogEntry.Target target : entry.rankings()) {
            String table = target.table();
            Table.Window window = target.window();
            TableRow stored = entry.before().get(table);
            if (window != null && entry.kind() == Write.Kind.SUBMIT) {
                alignWindow(table, window.oldest(), stored, Set.of(window.step()));
                rows.compute(table, (same, none) -> without.rowOfStep(table, window.step(), entry.nanos()));
            } else {
                rows.compute(table, (same, none) -> alignWhole(table, window, stored));
            }
        }
        return entry.withBefore(rows);
    }

    private @Nullable TableRow alignWhole(String table, Table.@Nullable Window window, @Nullable TableRow stored) {
        if (window == null) {
            align(Slot.of(table), stored == null ? null : new Value(stored.sum(), stored.metadata()));
            return without.row(table);
        }
        Set<Long> starts = new HashSet<>(with.steps(table).keySet());
        Stream.ofNullable(stored).flatMap(row -> row.steps().stream()).forEach(step -> starts.add(step.start()));
        windowsKnownWhole.add(table);
        alignWindow(table, window.oldest(), stored, starts);
        return without.rowOfWindow(table);
    }

    /** @param starts the steps that the stored row tells of */
    private void alignWindow(String window, long oldest, @Nullable TableRow stored, Set<Long> starts) {
        with.steps(window).headMap(oldest).clear();
        without.steps(window).headMap(oldest).clear();
        if (stored == null) {
            // If steps have gone that had not run out, the member was taken out of the window.
            if (!with.steps(window).isEmpty()) {
                with.steps(window).clear();
                without.steps(window).clear();
            }
            with.set(Slot.of(window), null);
            windowsKnownWhole.add(window);
        } else {
            align(Slot.of(window), with.ofWindow(stored.metadata()));
            Map<Long, Value> steps = stored.steps().stream()
                    .collect(Collectors.toMap(TableRow.Step::start, step -> new Value(step.sum(), "")));
            starts.stream()
                    .filter(start -> start >= oldest)
                    .forEach(start -> align(new Slot(window, start), steps.get(start)));
        }
        // A member that leaves a window loses its metadata.
        if (windowsKnownWhole.contains(window) && without.steps(window).isEmpty()) {
            without.set(Slot.of(window), null);
        }
    }

    /** Brings both courses in line with what a slot really held. Only scores are compared, because a copy may round times. */
    private void align(Slot slot, @Nullable Value stored) {
        List<Pair> earlier = history.computeIfAbsent(slot, any -> new ArrayList<>());
        Pair pair = new Pair(with.get(slot), without.get(slot));
        if (replaced.remove(slot) || !Value.haveSameScore(pair.with, stored)) {
            pair = afterOutsideChange(slot, stored, pair, earlier);
        }
        pair = new Pair(stored, Value.areSame(pair.with, pair.without) ? stored : pair.without);
        with.set(slot, pair.with);
        without.set(slot, pair.without);
        earlier.add(pair);
    }

    private static Pair afterOutsideChange(Slot slot, @Nullable Value stored, Pair last, List<Pair> earlier) {
        if (stored == null) {
            return new Pair(null, null);
        }
        // A backup reads the logs after the scores, so a restored log can have entries that the scores lack.
        for (int i = earlier.size() - 1; i >= 0; i--) {
            if (Value.haveSameScore(earlier.get(i).with, stored)) {
                return earlier.get(i);
            }
        }
        if (!Value.areSame(last.with, last.without)) {
            throw new Impossible("the member's score in '" + slot.table() + "' has been replaced since");
        }
        return last;
    }
}
