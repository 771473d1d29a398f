package io.leaderboard.internal.value;

import java.util.Set;
import java.util.stream.Collectors;

/** The names by which a set of teams is known: that of the board which ranks them, and that of their handler on the members' board. */
public final class TeamNames {
    private static final String BOARD = "teams-of:";
    private static final String HANDLER = "team-standings:";
    private static final String ESCAPED_HANDLER = Names.escape(HANDLER);

    private TeamNames() {}

    /** Returns the name of the teams' board, and throws if it would be too long. */
    public static String board(String members, String teams) {
        Limits.checkText("the name of the teams' handler", handler(teams));
        return Limits.checkText(
                "the name of the teams' board, which holds theirs and the members' board's,", prefix(members) + teams);
    }

    /** Returns what the names of the boards of a board's teams begin with. */
    public static String prefix(String members) {
        return BOARD + members + "/";
    }

    public static boolean isBoard(String board) {
        return board.startsWith(BOARD) && board.indexOf('/') > 0;
    }

    /** Throws if a board ranks teams, since their open periods and their memberships need the members' board. */
    public static void refuseTransferOf(String board) {
        if (isBoard(board)) {
            throw new IllegalArgumentException("board '" + board
                    + "' ranks teams, and is copied, backed up and restored with their members' board '"
                    + membersOf(board) + "'");
        }
    }

    /** Returns the name of the members' board. That of the teams has no slash. */
    public static String membersOf(String board) {
        return board.substring(BOARD.length(), board.lastIndexOf('/'));
    }

    public static String teamsOf(String board) {
        return board.substring(board.lastIndexOf('/') + 1);
    }

    public static String handler(String teams) {
        return HANDLER + teams;
    }

    /** Leaves the handlers of teams out of some escaped names. */
    public static Set<String> withoutHandlersOfTeams(Set<String> handlers) {
        return handlers.stream()
                .filter(name -> !name.startsWith(ESCAPED_HANDLER))
                .collect(Collectors.toSet());
    }
}
