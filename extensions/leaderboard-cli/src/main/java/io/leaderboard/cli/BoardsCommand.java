package io.leaderboard.cli;

import io.leaderboard.Leaderboard;
import io.leaderboard.cli.output.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "boards", sortOptions = false, description = "List the boards.")
final class BoardsCommand implements Callable<Integer> {
    private final Session session;

    BoardsCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        List<Leaderboard> boards = session.store().boards().stream()
                .map(name -> Leaderboard.open(session.store(), name))
                .toList();
        session.boardsBeingDeleted().forEach(name -> session.terminal.note(Session.unfinishedDeletion(name)));
        if (session.json) {
            session.printJson(boards.stream()
                    .map(board -> new TreeMap<>(Map.of("name", board.name(), "settings", board.settings())))
                    .toList());
        } else {
            new Table<Leaderboard>()
                    .text("board", Leaderboard::name)
                    .text("aggregation", board -> setting(board, "aggregation"))
                    .number("shards", board -> setting(board, "shards"))
                    .text("resets", board -> setting(board, "resets"))
                    .print(session.terminal, boards::stream);
        }
        return session.finish(ExitCode.OK);
    }

    private static String setting(Leaderboard board, String name) {
        return board.settings().getOrDefault(name, "");
    }
}
