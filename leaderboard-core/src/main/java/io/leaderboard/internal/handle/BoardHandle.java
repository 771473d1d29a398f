package io.leaderboard.internal.handle;

import io.leaderboard.AsyncLeaderboard;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.board.Board;
import io.leaderboard.internal.read.Format;
import io.leaderboard.internal.read.Reader;
import io.leaderboard.internal.read.Reads;
import io.leaderboard.internal.read.Source;
import io.leaderboard.internal.read.StoredSource;
import io.leaderboard.internal.write.BoardWriter;
import io.leaderboard.spi.Table;
import io.leaderboard.spi.Write;
import java.util.Collection;
import java.util.List;

/** A board's blocking reads and writes. */
public final class BoardHandle extends RankingHandle implements Leaderboard, Wrapper {
    private final Board board;
    private final BoardWriter writer;
    private final AsyncLeaderboard async;

    public BoardHandle(Board board) {
        super(
                liveReads(board),
                new Calls(
                        board.name(),
                        board.options().listener(),
                        board.options().executor()));
        this.board = board;
        writer = new BoardWriter(board);
        async = new AsyncBoardHandle(reads(), calls(), board, writer);
    }

    /** Returns the handle behind a board, which may be wrapped. */
    public static BoardHandle behind(Leaderboard board) {
        if (board instanceof Wrapper wrapper) {
            return wrapper.handle();
        }
        throw new IllegalArgumentException("the board must come from Leaderboard.builder, but is a "
                + board.getClass().getName());
    }

    private static Reads liveReads(Board board) {
        Format format = Format.of(board);
        Source source = new StoredSource(board, Table.ALL_TIME);
        return Reads.of(
                format, () -> new Reader(source, format, board.options().clock().instant()));
    }

    public static Write.Kind correction(Submission submission) {
        return submission.time().isPresent() ? Write.Kind.PUT : Write.Kind.SET;
    }

    @Override
    public BoardHandle handle() {
        return this;
    }

    public Board board() {
        return board;
    }

    public BoardWriter writer() {
        return writer;
    }

    @Override
    public String name() {
        return board.name();
    }

    @Override
    public SubmitResult submit(Submission submission) {
        return write("submit", submission, Write.Kind.SUBMIT);
    }

    @Override
    public List<SubmitResult> submitAll(Collection<Submission> submissions) {
        List<SubmitResult> results =
                calls().await("submitAll", true, () -> writer.writeAll(submissions, any -> Write.Kind.SUBMIT));
        results.forEach(calls()::wrote);
        return results;
    }

    @Override
    public SubmitResult set(Submission submission) {
        return write("set", submission, correction(submission));
    }

    @Override
    public boolean remove(String member) {
        return calls().await("remove", true, () -> writer.change(Write.Kind.REMOVE, member));
    }

    @Override
    public boolean ban(String member) {
        return calls().await("ban", true, () -> writer.change(Write.Kind.BAN, member));
    }

    @Override
    public boolean unban(String member) {
        return calls().await("unban", true, () -> writer.change(Write.Kind.UNBAN, member));
    }

    @Override
    public boolean isBanned(String member) {
        return calls().await("isBanned", false, () -> writer.isBanned(member));
    }

    @Override
    public void delete() {
        calls().await("delete", true, board::delete);
    }

    @Override
    public AsyncLeaderboard async() {
        return async;
    }

    @Override
    public String toString() {
        return "Leaderboard[" + name() + "]";
    }

    private SubmitResult write(String operation, Submission submission, Write.Kind kind) {
        try {
            SubmitResult result = calls().await(operation, true, () -> writer.write(submission, kind));
            calls().wrote(result);
            return result;
        } catch (LeaderboardException e) {
            calls().failed(submission, e);
            throw e;
        }
    }
}
