package io.leaderboard.internal.write;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.board.Board;
import io.leaderboard.internal.store.Write;
import java.util.function.Function;

/** Tells what a submission would write, for modules that hold it back for a while. */
public final class Preview {
    private final WriteFactory factory;

    public Preview(Board board) {
        factory = new WriteFactory(board);
    }

    /** Validates and stamps a submission as {@code submit} does. Gives its write, or else its rejection, to a function. */
    public <T> T of(Submission submission, Function<Write, T> accepted, Function<SubmitResult, T> rejected) {
        Prepared prepared = factory.prepare(submission, Write.Kind.SUBMIT, null);
        Write write = prepared.write();
        return write == null
                ? rejected.apply(Result.rejected(prepared.member(), requireNonNull(prepared.rejection())))
                : accepted.apply(write);
    }
}
