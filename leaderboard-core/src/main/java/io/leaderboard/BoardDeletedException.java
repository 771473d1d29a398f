package io.leaderboard;

/** The handle's board has been deleted. Build it again to get a new, empty board. */
public final class BoardDeletedException extends LeaderboardException {
    private static final long serialVersionUID = 1;

    /** Creates the failure for the board of this name. */
    public BoardDeletedException(String board) {
        super("board '" + board + "' has been deleted; build it again to start a new one");
    }
}
