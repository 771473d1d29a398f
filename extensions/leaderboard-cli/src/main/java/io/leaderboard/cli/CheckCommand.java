package io.leaderboard.cli;

import io.leaderboard.Leaderboard;
import io.leaderboard.StoreException;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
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
            try {
                seats.withLostSeats()
                        .forEach(period -> note("the league's seats of period " + period.id() + " are lost"));
            } catch (StoreException e) {
                // The check of the boards has named the damage.
                if (e.reason() != StoreException.Reason.DAMAGED) {
                    throw e;
                }
            }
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
        BoardHandle handle = BoardHandle.behind(opened);
        Board own = handle.board();
        own.known()
                .losses()
                .describe()
                .forEach(loss -> note(loss + "; restore a backup or repair what you can, then run accept-loss"));
        if (own.state().hasSeasons() && own.state().seasons().seasons().isEmpty()) {
            note("the seasons of board " + Text.quote(own.name()) + " are lost");
        } else if (!Futures.await(own.known().ledgerMark().isStored())) {
            session.terminal.note(
                    "warning: the records of board " + Text.quote(own.name())
                            + " may be incomplete, so partitions may not be checked. Run the application that builds the board, then check again");
        }
        handle.check(this::note, this::checked, repair ? this::repair : null);
    }

    private void repair(String place, BooleanSupplier work) {
        if (session.progress.showingTime("repairing " + place, work::getAsBoolean)) {
            repaired.add(place);
        }
    }

    private void checked(long count) {
        members += count;
        session.progress.show("checked " + Text.count(members, "score"));
    }

    private void note(String fault) {
        if (faultCount++ < MAX_NAMED) {
            faults.add(fault);
        }
    }
}
