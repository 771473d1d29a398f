package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Floors;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.maintenance.SettlementProgress;
import io.leaderboard.internal.maintenance.Suspending;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.value.Names;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Holds a target against the items of its source, and reports what it lacks. It blocks. */
final class Comparison implements Consumer<Item> {
    /** An event id with less time left may run out on the target while the two are compared. */
    private static final long SHORTEST_LIFETIME_MILLIS = 5_000;

    private final ShardSet source;
    private final ShardSet target;
    private final Board board;
    private final Consumer<String> differences;
    private final Load.Counter counter;
    private ShardSet section;
    private String where = "";

    Comparison(ShardSet source, ShardSet target, Consumer<String> differences, Load.Counter counter) {
        this.counter = counter;
        this.source = source;
        this.target = target;
        this.differences = differences;
        board = target.board();
        section = target;
    }

    @Override
    public void accept(Item item) {
        LeagueTransfer league = new LeagueTransfer(board);
        if (item instanceof Item.Section next) {
            String name = next.partition();
            section = name.isEmpty() ? target : ShardSet.of(board, name);
            ShardSet from = name.isEmpty() ? source : ShardSet.of(source.board(), name);
            where = from.partition().map(own -> "partition '" + own + "': ").orElse("");
            rankings(new CopySide(from), new CopySide(section));
        } else if (item instanceof Item.Numbers numbers) {
            numbers(numbers);
        } else if (item instanceof Item.Logs logs) {
            new LogLoad(section, new RowWrites(source.board().definition(), board, false))
                    .lacking(logs.logs())
                    .forEach(member -> report("the target lacks submissions of '" + member + "'"));
        } else if (item instanceof Item.Entry entry) {
            record(entry);
        } else if (item instanceof Item.Rows rows) {
            rows.rows().forEach(row -> suspendedRow(rows.table(), row));
        } else if (item instanceof Item.Cohort cohort
                && league.isLeague()
                && !league.members(cohort.period(), cohort.seat()).equals(cohort.members())) {
            differences.accept(
                    "the cohort of " + cohort.members().stream().limit(3).toList() + " differs in the target");
        }
    }

    private void rankings(CopySide from, CopySide to) {
        Set<String> seen = new HashSet<>();
        Stream.concat(from.periods().stream(), to.periods().stream())
                .filter(period -> seen.add(period.tableName()))
                .forEach((Period period) -> new TableComparison(from, to, period)
                        .verify(
                                difference ->
                                        report((period.span().ends() ? period.tableName() + ": " : "") + difference),
                                counter));
    }

    private void numbers(Item.Numbers item) {
        Map<ByteBuffer, Long> found = new NumberRouting(section, item).lowest();
        long lacking = 0;
        for (Exported.Entry entry : item.entries()) {
            long own = found.getOrDefault(ByteBuffer.wrap(entry.key()), entry.number());
            String key = new String(entry.key(), UTF_8);
            if (item.kind() == StoredKind.EVENT_IDS) {
                lacking += own == 0 && entry.number() > SHORTEST_LIFETIME_MILLIS ? 1 : 0;
            } else if (item.kind() == StoredKind.BANS && own == 0) {
                report("'" + key + "' is banned in the source but not in the target");
            } else if (item.kind() == StoredKind.ATTEMPTS && own != entry.number()) {
                report("'" + key + "' has used " + entry.number() + " attempt(s) in the source but " + own
                        + " in the target");
            } else if (item.kind() == StoredKind.MARKS && own < entry.number()) {
                report("the target would count records of the topic's partition " + key + " again");
            }
        }
        if (lacking > 0) {
            report("the target lacks " + lacking + " event id(s)");
        }
    }

    /** Other records change as soon as the target's housekeeping runs, and do not show in what it answers or pays. */
    private void record(Item.Entry entry) {
        String key = entry.key();
        if (entry.kind() == StoredKind.SUSPENSIONS && isSuspended(source.board(), key) && !isSuspended(board, key)) {
            differences.accept("'" + Names.unescape(key) + "' is suspended in the source but not in the target");
        } else if (entry.kind() == StoredKind.FLOORS
                && Futures.await(section.floors().of(key)) < Floors.parseOrNone(Optional.of(entry.value()))
                && !Futures.await(section.shards().peek()).tables().isEmpty()) {
            report("periods of the view " + key + " are closed in the source but not in the target");
        } else if (entry.kind() == StoredKind.SETTLEMENTS
                && Futures.await(SettlementProgress.records(section).get(key))
                        .filter(own -> SettlementProgress.parse(own).order()
                                < SettlementProgress.parse(entry.value()).order())
                        .isPresent()) {
            report("the target would settle periods again for " + Names.unescape(key));
        }
    }

    private void suspendedRow(String table, TableRow row) {
        long[] expected = new RowWrites(source.board().definition(), board, false)
                .scaled(row.sum().score());
        Shard home = Shards.homeOf(row.member(), section.shards().list());
        TableScan suspended = new TableScan(board.backend().moves(), home, Part.SUSPENDED);
        boolean found = suspended.lookUp(List.of(row.member())).stream()
                .filter(entry -> entry.table().equals(table))
                .map(Exported.Entry::row)
                // The steps of a window that have run out are not copied.
                .anyMatch(own -> own != null
                        && (Arrays.equals(own.sum().score(), expected)
                                || !own.steps().isEmpty()));
        if (!found && (row.steps().isEmpty() || isInWindow(table, row))) {
            report("the target lacks the score that the suspended '" + new String(row.member(), UTF_8) + "' had in "
                    + table);
        }
    }

    private boolean isInWindow(String table, TableRow row) {
        return row.steps().get(row.steps().size() - 1).start()
                >= Load.periodOf(board, table).span().start().getEpochSecond();
    }

    private static boolean isSuspended(Board board, String escaped) {
        return Futures.await(new Suspending(board).isSuspended(Names.unescape(escaped)));
    }

    private void report(String difference) {
        differences.accept(where + difference);
    }
}
