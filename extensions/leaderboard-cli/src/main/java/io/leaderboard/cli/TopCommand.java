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
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "top", sortOptions = false, description = "Show a page of a ranking.")
final class TopCommand implements Callable<Integer> {
    private final Session session;

    @Mixin
    BoardChoice board = new BoardChoice();

    @Mixin
    PeriodChoice period = new PeriodChoice();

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
        Map<String, Object> shown = show(period.of(opened), Map.of());
        while (watch) {
            try {
                Thread.sleep(1_000);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
            try {
                shown = show(period.of(opened), shown);
            } catch (StoreException e) {
                session.terminal.note("not live: " + e.getMessage());
            }
        }
        return ExitCode.OK;
    }

    /** Prints the page unless it is the one that was shown last, and returns its content. */
    private Map<String, Object> show(BoardPeriod ranking, Map<String, Object> last) throws IOException {
        RankPage page = ranking.page(number, size);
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
                page.entries().stream().map(Entries::json).toList()));
        if (content.equals(last)) {
            return content;
        }
        if (session.json) {
            session.printJson(content);
        } else {
            if (watch) {
                session.terminal.out().write(Ansi.AUTO.enabled() ? "\033[H\033[2J" : "\n");
            }
            Entries.print(session, page.entries());
            session.print(Text.count(page.total(), "member") + " in period " + ranking.id()
                    + (page.degradations().contains(Degradation.DEPTH_CAPPED)
                            ? "; only the best are in order, so the page stops early"
                            : "")
                    + (page.degradations().contains(Degradation.DATA_LOST)
                            ? "; Redis has lost data, so scores may be missing"
                            : "")
                    + (page.freshness() == Freshness.LIVE
                            ? ""
                            : "; some scores include a step that has left the window"));
        }
        session.terminal.out().flush();
        return content;
    }
}
