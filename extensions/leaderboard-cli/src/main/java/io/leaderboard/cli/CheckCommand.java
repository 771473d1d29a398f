package io.leaderboard.cli;

import io.leaderboard.Leaderboard;
import io.leaderboard.StoreException;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.StoredLogs;
import io.leaderboard.internal.maintenance.StoredTable;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.redis.internal.store.TableCheck;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        sortOptions = false,
        description = "Verify that a board's keys agree and that every member is on its shard.",
        footer = {
            "",
            "It reads the board and all its partitions while they are in use, and names up to 100 faults. A",
            "recorded loss is a fault too. Starting a lost log anew empties the shard's logs of",
            "submissions, but the scores stay."
        })
final class CheckCommand implements Callable<Integer> {
    private static final int MAX_NAMED = 100;

    private final Session session;

    @Mixin
    BoardChoice board = new BoardChoice();

    @Option(
            names = "--repair",
            description = "Rebuild a lost sorted set from its index, or the reverse, and start a lost log anew.")
    boolean repair;

    private final List<String> faults = new ArrayList<>();
    private final List<String> repaired = new ArrayList<>();
    private long faultCount;
    private long members;

    CheckCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Leaderboard opened = board.open(session);
        if (repair) {
            session.confirm("check " + board
                    + ", rebuild each damaged sorted set or index from the other, and empty each damaged log");
        }
        checkAll(opened);
        session.leagues().seatsOf(opened).ifPresent(seats -> {
            session.leagues()
                    .findTiers(seats)
                    .ifPresentOrElse(this::checkAll, () -> note("the league's board of tiers is missing"));
            reportingDamage(
                    fault -> {},
                    () -> seats.withLostSeats()
                            .forEach(period -> note("the league's seats of period " + period.id() + " are lost")));
        });
        if (session.json) {
            session.printJson(new TreeMap<>(
                    Map.of("members", members, "faultCount", faultCount, "faults", faults, "repaired", repaired)));
        } else {
            for (String table : repaired) {
                session.print("repaired " + table);
            }
            for (String fault : faults) {
                session.print(fault);
            }
            session.print("checked " + Text.count(members, "score") + " in all periods, and found "
                    + (faultCount == 0 ? "no damage" : Text.count(faultCount, "fault")));
        }
        return session.finish(faultCount == 0 ? ExitCode.OK : ExitCode.SOFTWARE);
    }

    private void checkAll(Leaderboard opened) {
        ShardSet chosen = BoardHandle.behind(opened).shardSet();
        Board own = chosen.board();
        own.known().losses().describe().forEach(loss -> note(loss + "; repair what you can, then run accept-loss"));
        if (own.state().hasSeasons() && own.state().seasons().seasons().isEmpty()) {
            note("the seasons of board " + Text.quote(own.name()) + " are lost");
        } else if (!Futures.await(own.known().ledgerMark().isStored())) {
            session.terminal.note(
                    "warning: the records of board " + Text.quote(own.name())
                            + " may be incomplete, so partitions may not be checked. Run the application that builds the board, then check again");
        }
        if (chosen.isRoot()) {
            own.state()
                    .ledger()
                    .records()
                    .map(Map.Entry::getKey)
                    .filter(key -> StoredKind.ofRecord(key).isEmpty())
                    .forEach(key ->
                            note("board " + Text.quote(own.name()) + " has the unknown record " + Text.quote(key)));
        }
        (chosen.isRoot() ? own.shardSets() : Stream.of(chosen)).forEach(this::check);
    }

    private void check(ShardSet shardSet) {
        Consumer<String> ofShards = fault -> note(shardSet + ": " + fault);
        reportingDamage(ofShards, () -> Futures.await(shardSet.checkWhole()));
        StoredLogs.forEach(shardSet, logs -> {
            String place = "the submissions on shard " + logs.shard().id().index() + " of " + shardSet;
            reportingDamage(
                    fault -> {
                        if (repair) {
                            logs.drop();
                            repaired.add(place + ", by starting them anew");
                        } else {
                            note(place + ": " + fault);
                        }
                    },
                    logs::probe);
        });
        StoredTable.forEach(shardSet, ofShards, stored -> {
            String place =
                    stored.table().name() + " on shard " + stored.shard().id().index() + " of " + shardSet;
            if (repair
                    && stored.isRanking()
                    && isDamaged(stored)
                    && session.progress.showingTime("repairing " + place, () -> repair(stored))) {
                repaired.add(place);
            }
            check(stored, fault -> note(place + ": " + fault), count -> {
                members += count;
                session.progress.show("checked " + Text.count(members, "score"));
            });
        });
    }

    private static boolean repair(StoredTable stored) {
        reportingDamage(fault -> {}, keysOf(stored)::repair);
        return !isDamaged(stored);
    }

    private static boolean isDamaged(StoredTable stored) {
        AtomicBoolean damaged = new AtomicBoolean();
        check(stored, fault -> damaged.set(true), count -> {});
        return damaged.get();
    }

    /** If the sizes of the table's keys differ, a list of members would add nothing. */
    private static void check(StoredTable stored, Consumer<String> faults, LongConsumer progress) {
        reportingDamage(faults, () -> {
            if (stored.probe(faults)) {
                keysOf(stored).check(faults, progress);
            }
        });
    }

    private static TableCheck keysOf(StoredTable stored) {
        return new TableCheck(stored.shardSet().board().backend(), stored.shard(), stored.table());
    }

    private static void reportingDamage(Consumer<String> faults, Runnable work) {
        try {
            work.run();
        } catch (StoreException e) {
            if (e.reason() != StoreException.Reason.DAMAGED) {
                throw e;
            }
            faults.accept(String.valueOf(e.getMessage()).replaceFirst("; nothing was changed.*", ""));
        }
    }

    private void note(String fault) {
        if (faultCount++ < MAX_NAMED) {
            faults.add(fault);
        }
    }
}
