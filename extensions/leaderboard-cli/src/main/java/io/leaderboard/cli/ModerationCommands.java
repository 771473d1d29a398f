package io.leaderboard.cli;

import io.leaderboard.Leaderboard;
import io.leaderboard.cli.output.Text;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The commands that keep a member out, or let it back in. */
final class ModerationCommands {
    private ModerationCommands() {}

    @Command(
            name = "ban",
            sortOptions = false,
            description = "Remove a member from the open periods for good, and reject its writes.")
    static final class Ban implements Callable<Integer> {
        private final Session session;

        @Mixin
        BoardChoice board = new BoardChoice();

        @Parameters(index = "1", paramLabel = "MEMBER", description = "The member's id.")
        String member = "";

        Ban(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            Leaderboard opened = session.leagues().toCorrect(board.openToChange(session));
            session.confirm(
                    "ban " + Text.quote(member) + " from " + board + "; its scores in open periods do not come back");
            boolean changed = opened.ban(member);
            return session.report(changed ? "banned" : "was banned already", Map.of("changed", changed));
        }
    }

    @Command(name = "unban", sortOptions = false, description = "Accept a banned member's writes again.")
    static final class Unban implements Callable<Integer> {
        private final Session session;

        @Mixin
        BoardChoice board = new BoardChoice();

        @Parameters(index = "1", paramLabel = "MEMBER", description = "The member's id.")
        String member = "";

        Unban(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            Leaderboard opened = session.leagues().toCorrect(board.openToChange(session));
            session.confirm("accept the writes of " + Text.quote(member) + " on " + board + " again");
            boolean changed = opened.unban(member);
            return session.report(changed ? "unbanned" : "was not banned", Map.of("changed", changed));
        }
    }

    @Command(
            name = "suspend",
            sortOptions = false,
            description = "Hide a member in a board and all its partitions, and reject its writes.")
    static final class Suspend implements Callable<Integer> {
        private final Session session;

        @Parameters(index = "0", paramLabel = "BOARD", description = "The board's name.")
        String board = "";

        @Parameters(index = "1", paramLabel = "MEMBER", description = "The member's id.")
        String member = "";

        Suspend(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            Leaderboard opened = session.leagues().toCorrect(session.openToChange(board));
            session.confirm(
                    "suspend " + Text.quote(member) + " on board " + Text.quote(board) + " and all its partitions");
            boolean changed = opened.suspend(member);
            return session.report(changed ? "suspended" : "was suspended already", Map.of("changed", changed));
        }
    }

    @Command(
            name = "reinstate",
            sortOptions = false,
            description = "End a suspension, and bring the member's scores back.")
    static final class Reinstate implements Callable<Integer> {
        private final Session session;

        @Parameters(index = "0", paramLabel = "BOARD", description = "The board's name.")
        String board = "";

        @Parameters(index = "1", paramLabel = "MEMBER", description = "The member's id.")
        String member = "";

        Reinstate(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            Leaderboard opened = session.leagues().toCorrect(session.openToChange(board));
            session.confirm(
                    "reinstate " + Text.quote(member) + " on board " + Text.quote(board) + " and all its partitions");
            boolean changed = opened.reinstate(member);
            return session.report(changed ? "reinstated" : "was not suspended", Map.of("changed", changed));
        }
    }
}
