package io.leaderboard.cli;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "member",
        sortOptions = false,
        description =
                "Show one member in every view's current period, or with --view or --period in one, and its submissions.")
final class MemberCommand implements Callable<Integer> {
    private final Session session;

    @Mixin
    BoardChoice board = new BoardChoice();

    @Parameters(index = "1", paramLabel = "MEMBER", description = "The member's id.")
    String member = "";

    @Mixin
    PeriodChoice only = new PeriodChoice();

    MemberCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Leaderboard opened = board.open(session);
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("member", member);
        facts.put("banned", opened.isBanned(member));
        facts.put("suspended", opened.isSuspended(member));
        if (opened.settings().containsKey("maxAttempts")) {
            facts.put("attemptsLeft", opened.attemptsLeft(member));
        }
        BoardPeriod chosen = only.of(opened);
        Optional<Standings> league =
                session.leagues().cohortsOf(opened, chosen).map(all -> Standings.ofLeague(chosen, all.of(member)));
        league.map(Standings::cohort).ifPresent(cohort -> facts.put("cohort", cohort.name()));
        if (league.filter(own -> own.cohort() == null).isPresent()) {
            chosen.entry(member)
                    .ifPresent(entry ->
                            facts.put("scoreWithoutCohort", entry.score().decimalValue()));
        }
        if (!session.json) {
            session.print(facts.entrySet().stream()
                    .map(fact -> fact.getKey() + ": " + fact.getValue())
                    .collect(Collectors.joining(", ")));
        }
        List<Map<String, Object>> views = new ArrayList<>();
        for (Map.Entry<String, BoardPeriod> period : only.isGiven() || league.isPresent()
                ? List.of(only.withView(opened))
                : PeriodChoice.currentPeriods(opened)) {
            views.add(
                    show(period.getKey(), period.getValue(), league.orElseGet(() -> Standings.of(period.getValue()))));
        }
        facts.put("views", views);
        if (opened.settings().containsKey("keepSubmissions")) {
            List<LoggedSubmission> log = opened.submissions(member);
            facts.put("submissions", log.stream().map(Submissions::json).toList());
            if (!session.json) {
                Submissions.print(session, log);
            }
        }
        if (session.json) {
            session.printJson(facts);
        }
        return session.finish(ExitCode.OK);
    }

    private Map<String, Object> show(String view, BoardPeriod period, Standings standings) throws IOException {
        RankPage around = standings.ranking().around(member, 2, 2);
        // Unlike an entry, a page can say that its window is out of date.
        Optional<RankEntry> own = standings.ranking().page(1, 1, member).ownEntry();
        if (around.degradations().contains(Degradation.DATA_LOST)) {
            session.terminal.note("warning: Redis has lost data, so scores in " + period.id() + " may be missing");
        }
        if (around.degradations().contains(Degradation.SCORE_CAPPED)) {
            session.terminal.note(
                    "warning: a team's sum in " + period.id() + " does not fit a score, and is shown capped");
        }
        if (around.freshness() != Freshness.LIVE) {
            session.terminal.note("warning: "
                    + board.whyStale("some scores of " + period.id() + " include steps that have left the window"));
        }
        if (!session.json) {
            session.print("");
            session.print(view + ", " + standings.placeIn(period) + ": "
                    + own.map(entry -> "rank " + Entries.rank(entry) + " of " + around.total())
                            .orElse("not ranked"));
            if (own.isPresent()) {
                standings.print(session, around.entries().isEmpty() ? List.of(own.get()) : around.entries());
            }
        }
        Map<String, Object> json = new TreeMap<>(Map.of(
                "view",
                view,
                "period",
                period.id(),
                "total",
                around.total(),
                "around",
                around.entries().stream().map(standings::json).toList()));
        own.ifPresent(entry -> json.put("entry", standings.json(entry)));
        return json;
    }
}
