package io.leaderboard.cli;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankPage;
import io.leaderboard.StoreException;
import io.leaderboard.cli.output.Text;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "top", sortOptions = false, description = "Show a page of a ranking, or of one cohort of a league.")
final class TopCommand implements Callable<Integer> {
    private final Session session;

    @Mixin
    BoardChoice board = new BoardChoice();

    @Mixin
    PeriodChoice period = new PeriodChoice();

    @Mixin
    CohortChoice cohort = new CohortChoice();

    @Option(names = "--page", paramLabel = "N", description = "Default: 1")
    int number = 1;

    @Option(names = "--size", paramLabel = "N", description = "Entries on a page. Default: 20")
    int size = 20;

    @Option(names = "--watch", description = "Look again every second, and show the page whenever it has changed.")
    boolean watch;

    TopCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Leaderboard opened = board.open(session);
        Map<String, Object> shown = show(opened, Map.of());
        while (watch) {
            try {
                Thread.sleep(1_000);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
            try {
                shown = show(opened, shown);
            } catch (StoreException e) {
                session.terminal.note("not live: " + e.getMessage());
            }
        }
        return ExitCode.OK;
    }

    /** Prints the page unless it is the one that was shown last, and returns its content. */
    private Map<String, Object> show(Leaderboard opened, Map<String, Object> last) throws IOException {
        BoardPeriod ranking = period.of(opened);
        Optional<PeriodCohorts> league = cohort.cohortsOf(session, opened, ranking);
        Standings standings = league.map(
                        all -> Standings.ofLeague(ranking, cohort.in(all).or(all::highest)))
                .orElseGet(() -> Standings.of(ranking));
        RankPage page = standings.ranking().page(number, size);
        Map<String, Object> content = new TreeMap<>(Map.of(
                "period",
                ranking.id(),
                "total",
                page.total(),
                "freshness",
                page.freshness(),
                "degradations",
                page.degradations(),
                "entries",
                page.entries().stream().map(standings::json).toList()));
        league.ifPresent(all -> content.put("cohorts", all.counts()));
        Optional.ofNullable(standings.cohort()).ifPresent(shown -> content.put("cohort", shown.name()));
        if (content.equals(last)) {
            return content;
        }
        if (session.json) {
            session.printJson(content);
        } else {
            if (watch) {
                session.terminal.out().write(Ansi.AUTO.enabled() ? "\033[H\033[2J" : "\n");
            }
            standings.print(session, page.entries());
            session.print(Text.count(page.total(), "member") + " in " + standings.placeIn(ranking)
                    + (page.degradations().contains(Degradation.DEPTH_CAPPED)
                            ? "; only the best are in order, so the page stops early"
                            : "")
                    + (page.degradations().contains(Degradation.DATA_LOST)
                            ? "; Redis has lost data, so scores may be missing"
                            : "")
                    + (page.degradations().contains(Degradation.SCORE_CAPPED)
                            ? "; a team's sum does not fit a score, and is shown capped"
                            : "")
                    + (page.freshness() == Freshness.LIVE
                            ? ""
                            : "; " + board.whyStale("some scores include a step that has left the window")));
            if (league.isPresent()) {
                session.print("The period has " + Text.count(ranking.size(), "member") + " and "
                        + league.get().describe() + (standings.cohort() == null ? "" : "; --cohort chooses one"));
            }
        }
        session.terminal.out().flush();
        return content;
    }
}
