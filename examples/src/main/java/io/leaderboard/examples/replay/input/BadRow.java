package io.leaderboard.examples.replay.input;

/** A row is no result, so it may be skipped. A result that only needs an option to be read is never a bad row. */
final class BadRow extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadRow(String problem) {
        super(problem);
    }
}
