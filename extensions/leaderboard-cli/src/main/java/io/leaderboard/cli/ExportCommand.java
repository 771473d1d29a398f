package io.leaderboard.cli;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.cli.output.Spreadsheets;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.facade.BoardHandle;
import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
        name = "export",
        sortOptions = false,
        description = "Write whole standings as CSV, or with --json as JSON lines. A league's come cohort by cohort.",
        footer = {
            "",
            "In CSV, an id or metadata that a spreadsheet would run as a formula gets an apostrophe in",
            "front. JSON keeps it as it is.",
            "",
            "An open period is put in order in this process. Each member is there once, with a score that it",
            "had during the export. That takes about 100 MB of heap for each million members with short ids.",
            "Set the heap with, for example, JDK_JAVA_OPTIONS=-Xmx2g.",
            "",
            "A user that may not write cannot move a rolling window on, so the export is refused if a step",
            "has ended since the last write."
        })
final class ExportCommand implements Callable<Integer> {
    private final Session session;

    @Mixin
    BoardChoice board = new BoardChoice();

    @Mixin
    PeriodChoice period = new PeriodChoice();

    @Mixin
    CohortChoice cohort = new CohortChoice();

    private long done;

    ExportCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Leaderboard opened = board.open(session);
        BoardPeriod chosen = period.of(opened);
        Optional<PeriodCohorts> league = cohort.cohortsOf(session, opened, chosen);
        Ranking whole = league.isPresent() ? chosen : inOrder(chosen);
        long total = checkedTotal(whole);
        Iterator<Standings> parts = league.map(this::cohortsOf)
                .orElseGet(() -> Stream.of(Standings.of(whole)))
                .iterator();
        int columns = opened.settings().getOrDefault("order", "").split(",", -1).length;
        boolean metadata = opened.settings().containsKey("keepMetadata");
        if (!session.json) {
            write(Stream.of(
                    Stream.of("rank", "member"),
                    IntStream.range(0, columns).mapToObj(Spreadsheets::scoreTitle),
                    Stream.of("achieved_at"),
                    Stream.of("metadata").filter(title -> metadata),
                    Stream.of("cohort", "move").filter(title -> league.isPresent())));
        }
        while (parts.hasNext()) {
            export(parts.next(), metadata, total);
        }
        if (league.isPresent() && cohort.name == null && done < total) {
            session.terminal.note(
                    "warning: left out " + Text.count(total - done, "member") + " with a score but no cohort");
        }
        return session.finish(ExitCode.OK);
    }

    private Stream<Standings> cohortsOf(PeriodCohorts league) {
        if (league.hasLostSeats(session.leagues())) {
            throw new IllegalStateException("Redis has lost seats of " + board
                    + ", and a file could pass for all cohorts; restore them, or run accept-loss");
        }
        return cohort.in(league).map(Stream::of).orElseGet(league::all).map(Standings::ofCohort);
    }

    private void export(Standings standings, boolean metadata, long total) throws IOException {
        for (Iterator<RankEntry> each = standings.ranking().stream().iterator(); each.hasNext(); ) {
            RankEntry entry = each.next();
            if (session.json) {
                session.printJson(standings.json(entry));
            } else {
                write(Stream.of(
                        Stream.of(Long.toString(entry.rank()), Spreadsheets.asText(entry.member())),
                        IntStream.range(0, entry.score().columns())
                                .mapToObj(column ->
                                        entry.score().decimalValue(column).toPlainString()),
                        Stream.of(entry.achievedAt().toString()),
                        Stream.of(Spreadsheets.asText(entry.metadata().orElse("")))
                                .filter(text -> metadata),
                        Stream.ofNullable(standings.cohort())
                                .flatMap(own -> Stream.of(
                                        Spreadsheets.asText(own.name()),
                                        own.moveOf(entry).name()))));
            }
            if (++done % 1_000 == 0) {
                session.progress.show(done + " of " + total + " members");
            }
        }
    }

    /** Pages would miss or repeat the members that move in an open period, and they stop at the edge of an exact top. */
    private Ranking inOrder(BoardPeriod stored) {
        long total = checkedTotal(stored);
        if (stored.isClosed()
                && (total == 0 || stored.page((int) total, 1).degradations().isEmpty())) {
            return stored;
        }
        Ranking sorted = BoardHandle.sortedInMemory(
                stored,
                Runtime.getRuntime().maxMemory(),
                read -> session.progress.show("reading: " + read + " of " + total + " members"));
        // A loss may have come during the scan.
        checkedTotal(stored);
        return sorted;
    }

    private long checkedTotal(Ranking ranking) {
        RankPage first = ranking.top(1);
        if (first.degradations().contains(Degradation.DATA_LOST)) {
            throw new IllegalStateException("Redis has lost data of " + board
                    + ", and a file could pass for the whole standings; repair what you can, then run accept-loss");
        }
        if (first.freshness() != Freshness.LIVE) {
            throw new IllegalStateException(
                    board.whyStale("some scores of " + board + " include steps that have left the window, which"
                            + " this user may not take off; try again after the next housekeeping"));
        }
        return first.total();
    }

    private void write(Stream<Stream<String>> cells) throws IOException {
        Spreadsheets.CSV.printRecord(
                session.terminal.out(), cells.flatMap(part -> part).toArray());
    }
}
