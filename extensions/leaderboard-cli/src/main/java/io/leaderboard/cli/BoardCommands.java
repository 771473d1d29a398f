package io.leaderboard.cli;

import io.leaderboard.BoardChange;
import io.leaderboard.Erasure;
import io.leaderboard.Leaderboard;
import io.leaderboard.Progress;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.BoardReport;
import io.leaderboard.league.internal.LeagueDeletion;
import io.leaderboard.league.internal.LeagueErasing;
import io.leaderboard.league.internal.SeatPlans;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The commands that work through a whole board. On a league's board of scores, they cover the whole league. */
final class BoardCommands {
    private BoardCommands() {}

    private static final int PENDING = 3;

    @Command(
            name = "erase",
            sortOptions = false,
            description = "Remove every trace of members, also from closed periods.",
            footer = {
                "",
                "The exit code is 3 if a part is left for the application's housekeeping: archives, or a closed",
                "period that a handler has yet to settle. It is also 3 if the board's records are missing."
            })
    static final class Erase implements Callable<Integer> {
        private final Session session;

        @Parameters(index = "0", paramLabel = "BOARD", description = "The board's name.")
        String board = "";

        @Parameters(index = "1..*", arity = "1..*", paramLabel = "MEMBER", description = "The members' ids.")
        List<String> members = List.of();

        Erase(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            Leaderboard opened = session.openToChange(board);
            Optional<Leaderboard> tiers = session.leagues().seatsOf(opened).map(session.leagues()::tiers);
            session.confirm("erase "
                    + (members.size() > 3
                            ? Text.count(members.size(), "member")
                            : members.stream().map(Text::quote).collect(Collectors.joining(", ")))
                    + " from every period and partition of board " + Text.quote(board)
                    + (tiers.isPresent() ? ", and from the league's seats and tiers" : "") + "; that cannot be undone");
            Consumer<Progress> progress = session.progress.of(ProgressNotes.ERASING);
            Erasure erasure = tiers.map(own -> new LeagueErasing(new SeatPlans(opened), own).erase(members, progress))
                    .orElseGet(() -> opened.erase(members, progress));
            boolean found = BoardReport.foundAnyone(erasure);
            session.report(
                    erasure.isComplete()
                            ? "erased" + (found ? "" : ", but no ranking held such an id; check the spelling")
                            : "not complete, and left to your application's housekeeping: "
                                    + String.join("; ", erasure.pending()),
                    Map.of("complete", erasure.isComplete(), "pending", erasure.pending(), "found", found));
            return erasure.isComplete() ? ExitCode.OK : PENDING;
        }
    }

    @Command(name = "reshard", sortOptions = false, description = "Split a board's shards while it is in use.")
    static final class Reshard implements Callable<Integer> {
        private final Session session;

        @Parameters(index = "0", paramLabel = "BOARD", description = "The board's name.")
        String board = "";

        @Parameters(index = "1", paramLabel = "SHARDS", description = "A multiple of the present number.")
        int shards;

        Reshard(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            Leaderboard opened = session.openToChange(board);
            BoardChange change =
                    BoardChange.of(opened).shards(shards).onProgress(session.progress.of(ProgressNotes.CHANGING));
            int present = Integer.parseInt(opened.settings().getOrDefault("shards", "1"));
            if (shards % present != 0) {
                throw new IllegalArgumentException("the number of shards must be a multiple of the present " + present);
            }
            session.confirm(
                    shards == present
                            ? "finish any change of board " + Text.quote(board) + ", which already has "
                                    + Text.count(shards, "shard")
                            : "split board " + Text.quote(board) + " from " + present + " into " + shards
                                    + " shards. Redis needs room for a second copy meanwhile");
            change.run();
            session.leagues()
                    .seatsOf(opened)
                    .flatMap(session.leagues()::findTiers)
                    .ifPresent(tiers -> BoardChange.of(tiers)
                            .shards(shards)
                            .onProgress(session.progress.of(ProgressNotes.CHANGING))
                            .run());
            return session.report("the board has " + Text.count(shards, "shard"), Map.of("shards", shards));
        }
    }

    @Command(name = "delete", sortOptions = false, description = "Delete a board or a partition.")
    static final class Delete implements Callable<Integer> {
        private final Session session;

        @Mixin
        BoardChoice board = new BoardChoice();

        Delete(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            boolean resumes =
                    board.partition == null && session.boardsBeingDeleted().contains(board.name);
            Leaderboard opened = resumes ? Leaderboard.open(session.store(), board.name) : board.openToChange(session);
            Optional<SeatPlans> league =
                    resumes ? Optional.empty() : session.leagues().seatsOf(opened);
            session.confirm(
                    "delete " + board + " with all its periods" + (board.partition == null ? " and partitions" : "")
                            + (league.isPresent() ? ", and the league's seats and tiers" : "")
                            + ". Archives stay. That cannot be undone");
            String amount = board.partition == null
                    ? "1 board with "
                            + Text.count(
                                    BoardHandle.behind(opened)
                                            .board()
                                            .registration()
                                            .partitions()
                                            .records()
                                            .count(),
                                    "partition")
                    : "1 partition";
            return session.report(
                    session.progress.showingTime(ProgressNotes.DELETING + ": " + amount + ",", () -> {
                        league.ifPresentOrElse(
                                seats -> new LeagueDeletion(
                                                seats, session.leagues().findTiers(seats))
                                        .run(),
                                opened::delete);
                        return "deleted";
                    }),
                    Map.of("changed", true));
        }
    }
}
