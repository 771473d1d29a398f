package io.leaderboard.cli;

import io.leaderboard.Leaderboard;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.league.internal.LeagueLosses;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "accept-loss",
        sortOptions = false,
        description = "Go on after Redis has lost data: pay and archive from what is left.")
final class AcceptLossCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(index = "0", paramLabel = "BOARD", description = "The board's name.")
    String board = "";

    AcceptLossCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Leaderboard opened = session.openToChange(board);
        Optional<LeagueLosses> league = session.leagues()
                .seatsOf(opened)
                .map(seats -> new LeagueLosses(seats, session.leagues().tiers(seats)));
        List<String> losses = league.map(own -> own.describe().toList())
                .orElseGet(BoardHandle.behind(opened).board().known().losses()::describe);
        losses.forEach(session.terminal::note);
        session.confirm("accept every loss of board " + Text.quote(board)
                + " and start its lost shards again empty. Rewards are then paid from the scores as they are now");
        session.progress.showingTime("accepting", () -> {
            league.ifPresentOrElse(LeagueLosses::accept, opened.housekeeping()::forgetLostShards);
            return true;
        });
        return session.report("accepted; housekeeping goes on", Map.of("accepted", losses));
    }
}
