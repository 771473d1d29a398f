package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Paged;
import io.leaderboard.internal.Tally;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.SuspensionList;
import io.leaderboard.internal.engine.write.Banning;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.maintenance.CopyHold;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Copies and compares two boards: each partition's bans, tables and closings. */
public final class Copier {
    private static final int MAX_DIFFERENCES = 100;

    private final ShardSet source;
    private final ShardSet target;
    private final Consumer<Progress> progress;
    // For each shard set of the source, by id, the tables of the ended periods that it had when the copy began.
    private final Map<String, List<String>> counted = new HashMap<>();
    private Tally tally = new Tally(0, 0, 0);

    public Copier(ShardSet source, ShardSet target, Consumer<Progress> progress) {
        this.source = source;
        this.target = target;
        this.progress = progress;
    }

    public static void checkCompatible(ShardSet source, ShardSet target) {
        Definition from = source.board().definition();
        Definition to = target.board().definition();
        if (source.board().backend().equals(target.board().backend())
                && source.id().equals(target.id())) {
            throw new IllegalArgumentException("the source and the target are both " + source);
        }
        if (!from.orders().equals(to.orders())) {
            throw new IllegalArgumentException(
                    "the source's order is " + from.orders() + ", but the target's is " + to.orders());
        }
        if (to.decimals() < from.decimals()) {
            throw new IllegalArgumentException(
                    "the source keeps " + from.decimals() + " decimal(s), but the target only " + to.decimals());
        }
        if (!from.resets().toString().equals(to.resets().toString())) {
            throw new IllegalArgumentException(
                    "the source's resets are " + from.resets() + ", but the target's are " + to.resets());
        }
        if (from.totals() != to.totals()) {
            throw new IllegalArgumentException(
                    "the source has " + from.totals() + " total(s), but the target " + to.totals());
        }
        if (!Objects.equals(from.decay(), to.decay()) || (from.decay() != null && from.decimals() != to.decimals())) {
            throw new IllegalArgumentException(
                    "a copy from or into a board with a halfLife needs the same halfLife and decimals on both");
        }
        if (source.board().views().stream().anyMatch(View::rolls)) {
            throw new IllegalArgumentException(
                    "a board with a rolling window cannot be copied; write to both boards for the length of the window instead");
        }
    }

    public Progress copy() {
        readRecords();
        Futures.await(new SuspensionList(source.board()).all(), false).keySet().stream()
                .findAny()
                .ifPresent(member -> {
                    throw new LeaderboardException(
                            "'" + member + "' is suspended on board '"
                                    + source.board().name()
                                    + "', and a copy would lose its scores; reinstate every suspended member first, and ban those who must stay out");
                });
        CopyHold hold = new CopyHold(target);
        boolean isFirstRun = hold.take(source);
        try {
            eachShardSet(this::check);
            count();
        } catch (RuntimeException refused) {
            if (isFirstRun) {
                hold.release(source);
            }
            throw refused;
        }
        eachShardSet((from, to) -> {
            if (to.shardSet().equals(target)) {
                copy(from, to);
                return;
            }
            // The partition needs its own hold, because housekeeping that began earlier has not seen the board's.
            CopyHold own = new CopyHold(to.shardSet());
            own.take(from.shardSet());
            copy(from, to);
            own.release(from.shardSet());
        });
        if (!isFirstRun && copiesPartitions()) {
            hold.releasePartitions(source);
        }
        hold.release(source);
        return tally;
    }

    private void copy(CopySide from, CopySide to) {
        List<Period> periods = from.periods();
        checkNonePurged(from, periods);
        BoardWriter writer = new BoardWriter(to.shardSet());
        Paged.forEachPiece(
                from.bans().stream(),
                Ledger.PAGE,
                piece ->
                        Futures.await(Futures.forAll(piece, member -> writer.changeBan(Write.Kind.BAN, member)), true));
        for (Period period : periods) {
            TableCopier copier = copier(from, to, period, this::report);
            if (isClosed(to, period)) {
                checkAlreadyCopied(from, to, period);
                long size = copier.size();
                report(size, size);
            } else {
                copier.copy();
            }
        }
        new ClosingsCopier(from, to, periods).copy();
        if (!to.shardSet().isRoot()) {
            // The board's bans have let the copy pass, so that its closed periods are whole.
            Futures.await(new Banning(to.board()).applyAll(to.shardSet()), true);
        }
    }

    private void checkNonePurged(CopySide from, List<Period> periods) {
        Set<String> gone = new TreeSet<>(counted.getOrDefault(from.shardSet().id(), List.of()));
        periods.forEach(period -> gone.remove(period.table().name()));
        if (!gone.isEmpty()) {
            throw new LeaderboardException(
                    from.shardSet() + " had " + gone
                            + " when the copy began, and that has been purged or deleted since; run the copy again to go on without it");
        }
    }

    private void check(CopySide from, CopySide to) {
        List<Period> periods = from.periods();
        periods.stream().filter(period -> isClosed(to, period)).forEach(period -> checkAlreadyCopied(from, to, period));
        new ClosingsCopier(from, to, periods).check();
    }

    private static boolean isClosed(CopySide side, Period period) {
        return period.table().order() < side.floor(period.view().name());
    }

    /** A period that is closed in the target is accepted only if an earlier run has already copied it. */
    private void checkAlreadyCopied(CopySide from, CopySide to, Period period) {
        copier(from, to, period, (members, skipped) -> {}).findUncopied(difference -> {
            throw new LeaderboardException("period " + period.span().id() + " of " + to.shardSet() + " is closed, and "
                    + difference + "; copy into a new board");
        });
    }

    private void report(long members, long skipped) {
        tally = tally.plus(members, skipped);
        progress.accept(tally);
    }

    private void readRecords() {
        Board from = source.board();
        Futures.await(
                CompletableFuture.allOf(from.restoreRecords(), target.board().restoreRecords()), false);
        if (from.declarations().areArchivesInUse() && from.maintenance().tiers().isEmpty()) {
            throw new LeaderboardException("board '" + from.name()
                    + "' has archives, but this handle was built without them and cannot read every period");
        }
    }

    public List<String> verify() {
        List<String> differences = new ArrayList<>();
        readRecords();
        count();
        eachShardSet((from, to) -> {
            String partition = from.shardSet()
                    .partition()
                    .map(name -> "partition '" + name + "': ")
                    .orElse("");
            Consumer<String> report = difference -> {
                if (differences.size() < MAX_DIFFERENCES) {
                    differences.add(partition + difference);
                }
            };
            Set<String> unbanned = from.bans();
            unbanned.removeAll(to.bans());
            unbanned.forEach(member -> report.accept("'" + member + "' is banned in the source but not in the target"));
            Set<String> seen = new HashSet<>();
            Stream.concat(from.periods().stream(), to.periods().stream())
                    .filter(period -> seen.add(period.table().name()))
                    .forEach(period -> copier(from, to, period, this::report)
                            .verify(difference -> report.accept(
                                    (period.span().ends() ? period.table().name() + ": " : "") + difference)));
        });
        return List.copyOf(differences);
    }

    private void count() {
        eachShardSet((from, to) -> from.periods().forEach(period -> {
            long size = copier(from, to, period, this::report).size();
            tally = new Tally(0, tally.total() + size, 0);
            if (period.isOverFor(Duration.ZERO, source.board().now())) {
                counted.computeIfAbsent(from.shardSet().id(), id -> new ArrayList<>())
                        .add(period.table().name());
            }
        }));
    }

    private void eachShardSet(BiConsumer<CopySide, CopySide> action) {
        CopySide own = new CopySide(source);
        action.accept(own, new CopySide(target));
        if (copiesPartitions()) {
            own.partitions()
                    .forEach(name -> action.accept(
                            new CopySide(source.board().partition(name)),
                            new CopySide(target.board().partition(name))));
        }
    }

    private boolean copiesPartitions() {
        return source.isRoot() && target.isRoot();
    }

    private TableCopier copier(CopySide from, CopySide to, Period period, TableCopier.Counter counter) {
        if (!target.board().periodOf(period.table().name()).map(Period::span).equals(Optional.of(period.span()))) {
            throw new LeaderboardException("the target does not have the source's season '"
                    + period.span().id() + "' with the same bounds");
        }
        return new TableCopier(from, to, period, counter);
    }
}
