package io.leaderboard.examples.replay;

import io.leaderboard.Leaderboard;
import io.leaderboard.Rejection;
import io.leaderboard.SubmitResult;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.cli.UserError;
import io.leaderboard.examples.replay.input.Event;
import io.leaderboard.examples.replay.input.EventFile;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** Submits a file's events in batches, and stops at the first that the board does not take. */
final class Replayer {
    private static final int BATCH = 2_000;
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(2);

    private final Leaderboard board;
    private final Terminal terminal;
    private final InstantSource clock;
    private boolean watchOrder;
    private Instant newest = Instant.MIN;

    /** @param lastRowWins whether the order of the rows decides scores, so that rows out of time order need a word */
    Replayer(Leaderboard board, boolean lastRowWins, Terminal terminal, InstantSource clock) {
        this.board = board;
        this.watchOrder = lastRowWins;
        this.terminal = terminal;
        this.clock = clock;
    }

    /** Returns the number of events. */
    long replay(EventFile file) throws IOException {
        long done = 0;
        Instant nextReport = clock.instant().plus(PROGRESS_INTERVAL);
        for (List<Event> batch = file.next(BATCH); !batch.isEmpty(); batch = file.next(BATCH)) {
            List<SubmitResult> results =
                    board.submitAll(batch.stream().map(Event::submission).toList());
            for (int index = 0; index < batch.size(); index++) {
                check(batch.get(index), results.get(index));
            }
            done += batch.size();
            Instant now = clock.instant();
            if (!now.isBefore(nextReport)) {
                terminal.note("replayed " + Text.count(done, "event") + ", " + file.percentRead() + "% of the file");
                nextReport = now.plus(PROGRESS_INTERVAL);
            }
        }
        return done;
    }

    private void check(Event event, SubmitResult result) {
        result.rejection().ifPresent(reason -> {
            throw error(event, "was rejected: " + explain(reason, event));
        });
        result.failure().ifPresent(failure -> {
            throw error(event, "failed: " + failure.getMessage());
        });
        if (watchOrder) {
            Instant time = event.submission().time().orElseThrow();
            if (!time.isBefore(newest)) {
                newest = time;
            } else if (result.previousScore().isPresent()) {
                terminal.note("note: line " + event.line() + " is older than a row above it; 'latest' keeps a member's"
                        + " last row, so sort the file by time if the newest should count");
                watchOrder = false;
            }
        }
    }

    private static UserError error(Event event, String end) {
        return UserError.atLine(
                event.line(), "the event for " + Text.quote(event.submission().member()) + " " + end);
    }

    private static String explain(Rejection reason, Event event) {
        Instant time = event.submission().time().orElseThrow();
        return switch (reason) {
            case SCORE_OUT_OF_RANGE ->
                "the value " + event.submission().values() + ", or the sum it makes, is out of range (without the"
                        + " decimal point, --encoding exact holds 64 bits and packed up to 10^12)";
            case TIME_OUT_OF_RANGE ->
                "the time " + time + " is out of range (--encoding exact holds the years 1678 to 2261 and packed"
                        + " 2002 to 2254)";
            case TIME_IN_FUTURE -> "the time " + time + " is more than a day in the future";
            default -> reason.toString();
        };
    }
}
