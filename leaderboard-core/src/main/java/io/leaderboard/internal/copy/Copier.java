package io.leaderboard.internal.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.board.Definition;
import io.leaderboard.internal.board.Floors;
import io.leaderboard.internal.board.Scope;
import io.leaderboard.internal.store.Shard;
import io.leaderboard.internal.store.Write;
import io.leaderboard.internal.time.Period;
import io.leaderboard.internal.time.View;
import io.leaderboard.internal.upkeep.Closing;
import io.leaderboard.internal.upkeep.Mark;
import io.leaderboard.internal.write.BoardWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Copies and compares two boards: each partition's bans, tables and closings. */
public final class Copier {
    private static final int MAX_DIFFERENCES = 100;

    private final Scope source;
    private final Scope target;
    private final Consumer<Progress> progress;
    private Tally tally = new Tally(0, 0, 0);

    public Copier(Scope source, Scope target, Consumer<Progress> progress) {
        this.source = source;
        this.target = target;
        this.progress = progress;
    }

    public static void checkCompatible(Scope source, Scope target) {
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
        if (source.board().views().stream().anyMatch(View::rolls)) {
            throw new IllegalArgumentException(
                    "a board with a rolling window cannot be copied; write to both boards for the length of the window instead");
        }
    }

    public Progress copy() {
        count();
        eachScope((from, to) -> {
            BoardWriter writer = new BoardWriter(to);
            bans(from).forEach(member -> Futures.await(writer.change(Write.Kind.BAN, member), true));
            periods(from).forEach(period -> copier(from, to, period).copy());
            copyClosings(from, to);
        });
        return tally;
    }

    public List<String> verify() {
        List<String> differences = new ArrayList<>();
        count();
        eachScope((from, to) -> {
            String partition =
                    from.partition().map(name -> "partition '" + name + "': ").orElse("");
            Consumer<String> report = difference -> {
                if (differences.size() < MAX_DIFFERENCES) {
                    differences.add(partition + difference);
                }
            };
            Set<String> unbanned = bans(from);
            unbanned.removeAll(bans(to));
            unbanned.forEach(member -> report.accept("'" + member + "' is banned in the source but not in the target"));
            Set<String> seen = new HashSet<>();
            Stream.concat(periods(from).stream(), periods(to).stream())
                    .filter(period -> seen.add(period.table().name()))
                    .forEach(period -> copier(from, to, period)
                            .verify(difference -> report.accept(
                                    (period.span().ends() ? period.table().name() + ": " : "") + difference)));
        });
        return List.copyOf(differences);
    }

    private void count() {
        eachScope((from, to) -> periods(from)
                .forEach(period -> tally =
                        new Tally(0, tally.total() + copier(from, to, period).size(), 0)));
    }

    private void eachScope(BiConsumer<Scope, Scope> action) {
        Futures.await(source.board().confirmAlive(), false);
        action.accept(source, target);
        if (source.partition().isEmpty() && target.partition().isEmpty()) {
            source.board()
                    .partitionNames()
                    .forEach(name -> action.accept(
                            source.board().partition(name), target.board().partition(name)));
        }
    }

    /** The marks go first, so that the target's handlers do not pay again for what the source's have settled. */
    private static void copyClosings(Scope from, Scope to) {
        Map<String, String> floors = Futures.await(new Floors(from).records().all(), false);
        if (!floors.isEmpty()) {
            Futures.await(
                    to.open()
                            .thenCompose(ignored -> Mark.records(from)
                                    .forEach((key, mark) -> Mark.records(to).swap(key, null, mark))),
                    true);
            floors.forEach((view, floor) -> Futures.await(new Closing(to).closeBelow(view, Floors.parse(floor)), true));
        }
    }

    private TableCopier copier(Scope from, Scope to, Period period) {
        if (!target.board().periodOf(period.table().name()).map(Period::span).equals(Optional.of(period.span()))) {
            throw new LeaderboardException("the target does not have the source's season '"
                    + period.span().id() + "' with the same bounds");
        }
        return new TableCopier(from, to, period.table(), (members, skipped) -> {
            tally = tally.plus(members, skipped);
            progress.accept(tally);
        });
    }

    private static List<Period> periods(Scope scope) {
        return Futures.await(scope.inventory(), false).periods();
    }

    private static Set<String> bans(Scope scope) {
        Set<String> bans = new TreeSet<>();
        for (Shard shard : scope.shards()) {
            Futures.await(scope.board().backend().admin().bans(shard), false)
                    .forEach(member -> bans.add(new String(member, UTF_8)));
        }
        return bans;
    }
}
