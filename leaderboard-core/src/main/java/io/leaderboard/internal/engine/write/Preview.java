package io.leaderboard.internal.engine.write;

import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Write;
import java.util.List;
import java.util.function.Function;

/** Works out what a submission would write, for modules that delay their writes. */
public final class Preview {
    private final WriteFactory factory;
    private final SettingsCheck check;
    private final Board board;

    // Merged writes share one list of periods, so that the list stays in the processor's cache.
    private volatile List<Table> recentPeriods = List.of();

    public Preview(Board board) {
        factory = new WriteFactory(board);
        check = new SettingsCheck(board);
        this.board = board;
    }

    /**
     * Validates and stamps a submission as {@code submit} does, and passes the outcome to one of the two functions. It blocks to
     * ask the store before it refuses what a change of the settings could have allowed.
     */
    public <T> T of(Submission submission, Function<MergedWrite, T> accepted, Function<SubmitResult, T> rejected) {
        Prepared prepared = prepare(submission);
        Write write = prepared.write();
        if (write == null) {
            return rejected.apply(prepared.rejectedResult());
        }
        List<Table> periods = recentPeriods;
        if (!periods.equals(write.targets())) {
            periods = write.targets();
            recentPeriods = periods;
        }
        return accepted.apply(new MergedWrite(board.state().rules(), prepared.member(), write, periods));
    }

    /** Throws if a submission's values do not fit the board's columns. It never blocks. */
    public void validate(Submission submission) {
        factory.prepare(submission, Write.Kind.SUBMIT, Scope.ALL_VIEWS);
    }

    private Prepared prepare(Submission submission) {
        if (check.lacksMetadataFor(submission)) {
            Futures.await(check.confirmMetadata(List.of(submission)));
        }
        Prepared prepared = factory.prepare(submission, Write.Kind.SUBMIT, Scope.ALL_VIEWS);
        if (!check.isBetweenSeasons(prepared)) {
            return prepared;
        }
        Futures.await(check.learnSeasons());
        return factory.prepare(submission, Write.Kind.SUBMIT, Scope.ALL_VIEWS);
    }
}
