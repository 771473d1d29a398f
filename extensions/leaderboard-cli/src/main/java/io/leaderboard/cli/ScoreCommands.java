package io.leaderboard.cli;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.Outcome;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.cli.output.Text;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that correct one member's score. */
final class ScoreCommands {
    private ScoreCommands() {}

    @Command(
            name = "set",
            sortOptions = false,
            description = "Replace a member's score in every view, or with --view or --period in one.")
    static final class Set implements Callable<Integer> {
        private final Session session;

        @Mixin
        BoardChoice board = new BoardChoice();

        @Parameters(index = "1", paramLabel = "MEMBER", description = "The member's id.")
        String member = "";

        @Parameters(index = "2..*", arity = "1..*", paramLabel = "VALUE", description = "One number for each column.")
        List<BigDecimal> values = List.of();

        @Mixin
        PeriodChoice period = new PeriodChoice();

        @Option(
                names = "--at",
                paramLabel = "TIME",
                description = "The tie time, such as 2025-03-10T18:00:00Z. Default: now")
        @Nullable
        Instant time;

        @Option(names = "--metadata", paramLabel = "TEXT", description = "The text to keep with the score.")
        @Nullable
        String metadata;

        Set(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            Leaderboard opened = session.leagues().toCorrect(board.openToChange(session));
            Submission score = Submission.of(member, values.toArray(BigDecimal[]::new));
            Submission timed = time == null ? score : score.at(time);
            Submission correction = metadata == null ? timed : timed.metadata(metadata);
            BoardPeriod only = period.isGiven() ? period.of(opened) : null;
            BoardPeriod scored = only != null ? only : opened.periodAt(time == null ? Instant.now() : time);
            if (session.leagues()
                    .cohortsOf(opened, scored)
                    .filter(cohorts -> cohorts.of(member).isEmpty())
                    .isPresent()) {
                throw new IllegalStateException(Text.quote(member)
                        + " has no seat in that period of the league, and only the application can give one");
            }
            boolean dropsMetadata = metadata == null
                    && opened.settings().containsKey("keepMetadata")
                    && "BEST".equals(opened.settings().get("aggregation"));
            session.confirm("set the score of " + Text.quote(member) + " to "
                    + values.stream().map(BigDecimal::toString).collect(Collectors.joining(", ")) + " in "
                    + (only != null
                            ? "period " + only.id()
                            : time == null ? "every current period" : "every period at " + time)
                    + " of " + board + (dropsMetadata ? ", and drop its metadata; --metadata gives a new text" : ""));
            SubmitResult result = only == null ? opened.set(correction) : only.set(correction);
            result.rejection().ifPresent(reason -> {
                throw new IllegalStateException("the score was rejected: " + reason);
            });
            return session.report(
                    "the score is now " + result.score().orElseThrow()
                            + result.previousScore()
                                    .map(old -> ", and was " + old)
                                    .orElse("; there was none before"),
                    Map.of("changed", result.outcome() == Outcome.APPLIED));
        }
    }

    @Command(
            name = "remove",
            sortOptions = false,
            description = "Remove a member from every current period, or with --view or --period from one.")
    static final class Remove implements Callable<Integer> {
        private final Session session;

        @Mixin
        BoardChoice board = new BoardChoice();

        @Parameters(index = "1", paramLabel = "MEMBER", description = "The member's id.")
        String member = "";

        @Mixin
        PeriodChoice period = new PeriodChoice();

        Remove(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            Leaderboard opened = session.leagues().toCorrect(board.openToChange(session));
            BoardPeriod only = period.isGiven() ? period.of(opened) : null;
            session.confirm("remove " + Text.quote(member) + " from "
                    + (only == null ? "every current period" : "period " + only.id()) + " of " + board);
            boolean changed = only == null ? opened.remove(member) : only.remove(member);
            return session.report(
                    changed ? "removed" : "not removed: the member is not ranked there, or the period is closed",
                    Map.of("changed", changed));
        }
    }

    @Command(
            name = "revoke",
            sortOptions = false,
            description = "Make the open periods as if one submission had never come. `member` shows the ids.")
    static final class Revoke implements Callable<Integer> {
        private final Session session;

        @Mixin
        BoardChoice board = new BoardChoice();

        @Parameters(index = "1", paramLabel = "MEMBER", description = "The member's id.")
        String member = "";

        @Parameters(index = "2", paramLabel = "ID", description = "The submission's id.")
        String id = "";

        Revoke(Session session) {
            this.session = session;
        }

        @Override
        public Integer call() throws IOException {
            Leaderboard opened = session.leagues().toCorrect(board.openToChange(session));
            session.confirm("revoke the submission " + Text.quote(id) + " of " + Text.quote(member) + " on " + board);
            boolean changed = opened.revoke(member, id);
            return session.report(changed ? "revoked" : "was revoked already", Map.of("changed", changed));
        }
    }
}
