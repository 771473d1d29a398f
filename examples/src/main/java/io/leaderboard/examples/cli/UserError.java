package io.leaderboard.examples.cli;

/** Something that the user can put right. Its message is all that is shown. */
public final class UserError extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UserError(String message) {
        super(message);
    }

    /** Returns an error about one line of the input, counted from 1. */
    public static UserError atLine(long line, String problem) {
        return new UserError("line " + line + ": " + problem);
    }
}
