package io.leaderboard.cli;

import io.leaderboard.Leaderboard;
import io.leaderboard.cli.output.Table;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.BoardReport;
import io.leaderboard.league.internal.Ladder;
import io.leaderboard.league.internal.LeagueRules;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
        name = "describe",
        sortOptions = false,
        description = "Show a board's settings, periods, sizes and unfinished work.")
final class DescribeCommand implements Callable<Integer> {
    record Period(String view, String id, boolean closed, List<Long> membersByShard) {}

    private final Session session;

    @Mixin
    BoardChoice board = new BoardChoice();

    DescribeCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Leaderboard opened = board.open(session);
        BoardReport report = BoardReport.of(BoardHandle.behind(opened).shardSet());
        Map<String, String> views = new LinkedHashMap<>();
        BoardHandle.behind(opened)
                .viewsByName()
                .forEach((name, view) -> views.put(name, view.reset().toString()));
        Map<String, String> seasons = new LinkedHashMap<>();
        BoardHandle.behind(opened)
                .board()
                .state()
                .seasons()
                .seasons()
                .forEach(season -> seasons.put(season.id(), season.start() + "/" + season.end()));
        Optional<LeagueRules> rules = session.leagues().seatsOf(opened).map(LeagueRules::new);
        Optional<Ladder> latest = rules.flatMap(LeagueRules::latest);
        Map<String, String> league = latest.map(
                        any -> rules.orElseThrow().of(opened.currentPeriod()).settings())
                .orElse(Map.of());
        Map<String, String> next =
                latest.map(Ladder::settings).filter(own -> !own.equals(league)).orElse(Map.of());
        if (session.json) {
            Map<String, Object> json = new LinkedHashMap<>();
            json.put("name", opened.name());
            json.put("settings", opened.settings());
            json.put("league", league);
            json.put("leagueFromNextPeriod", next);
            json.put("views", views);
            json.put("seasons", seasons);
            json.put(
                    "periods",
                    report.periods().stream()
                            .map(period ->
                                    new Period(period.view(), period.id(), period.closed(), period.membersByShard()))
                            .toList());
            json.put("partitions", report.partitions());
            json.put("handlers", report.handlers());
            json.put("archived", report.archived());
            json.put("consumerGroups", report.consumerGroups());
            json.put("losses", report.losses());
            json.put("suspended", report.suspended());
            json.put("pendingSettlements", report.pendingSettlements());
            json.put("unfinishedWork", report.unfinishedWork());
            session.printJson(json);
            return session.finish(ExitCode.OK);
        }
        Map<String, String> facts = new LinkedHashMap<>(opened.settings());
        league.forEach((name, value) -> facts.put("league " + name, value));
        next.forEach((name, value) -> {
            if (!value.equals(league.get(name))) {
                facts.put("league " + name + " from the next period", value);
            }
        });
        views.forEach((name, reset) -> facts.put("view " + name, reset));
        seasons.forEach((id, times) -> facts.put("season " + id, times));
        facts.put("partitions", Long.toString(report.partitions()));
        facts.put("archives", report.archived() ? "yes, and not shown here" : "none");
        new Table<Map.Entry<String, String>>()
                .text("board", Map.Entry::getKey)
                .text(Text.printable(opened.name()), Map.Entry::getValue)
                .print(session.terminal, facts.entrySet()::stream);
        session.print("");
        new Table<BoardReport.StoredPeriod>()
                .text("view", BoardReport.StoredPeriod::view)
                .text("period", BoardReport.StoredPeriod::id)
                .text(
                        "state",
                        period -> period.membersByShard().isEmpty()
                                ? "damaged; run check"
                                : period.closed() ? "closed" : "open")
                .number(
                        "members",
                        period -> period.membersByShard().stream()
                                .mapToLong(Long::longValue)
                                .sum())
                .text(
                        "by shard",
                        period -> period.membersByShard().stream()
                                .map(String::valueOf)
                                .collect(Collectors.joining(" ")))
                .print(session.terminal, report.periods()::stream);
        session.print("");
        if (!report.losses().isEmpty()) {
            list("Losses, which hold all payments until accept-loss", report.losses());
        }
        list("Handlers", report.handlers());
        list(
                "Consumer groups",
                report.consumerGroups().stream()
                        .map(status -> Text.quote(status.group()) + " reads " + Text.quote(status.topic())
                                + Optional.ofNullable(status.storedUntil())
                                        .map(time -> ", and has stored it up to " + time)
                                        .orElse(", and has yet to reach its end"))
                        .toList());
        list("Suspended", report.suspended());
        list("Pending settlements", report.pendingSettlements());
        list("Unfinished work", report.unfinishedWork());
        return session.finish(ExitCode.OK);
    }

    private void list(String title, Collection<String> items) throws IOException {
        session.print(title + (items.isEmpty() ? ": none" : ":"));
        for (String item : items) {
            session.print("  " + item);
        }
    }
}
