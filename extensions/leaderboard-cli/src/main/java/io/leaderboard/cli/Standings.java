package io.leaderboard.cli;

import io.leaderboard.BoardPeriod;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.cli.output.Table;
import io.leaderboard.league.internal.RankedCohort;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A ranking that is shown: a board's, or one cohort's, whose entries also have their moves. */
record Standings(Ranking ranking, @Nullable RankedCohort cohort) {
    static Standings of(Ranking ranking) {
        return new Standings(ranking, null);
    }

    static Standings ofCohort(RankedCohort cohort) {
        return new Standings(cohort.ranking(), cohort);
    }

    /** Without a cohort the ranking is empty, because a league's members are never ranked all together. */
    static Standings ofLeague(BoardPeriod period, Optional<RankedCohort> cohort) {
        return cohort.map(Standings::ofCohort).orElseGet(() -> of(period.among(List.of())));
    }

    /** Returns where the ranking is, such as "cohort silver/2 of period 2025-W23". */
    String placeIn(BoardPeriod period) {
        return (cohort == null ? "" : "cohort " + cohort.name() + " of ") + "period " + period.id();
    }

    void print(Session session, List<RankEntry> entries) throws IOException {
        Table<RankEntry> table = Entries.table(entries);
        RankedCohort own = cohort;
        if (own != null) {
            table.text("move", entry -> own.moveOf(entry).name());
        }
        table.print(session.terminal, entries::stream);
    }

    Map<String, Object> json(RankEntry entry) {
        Map<String, Object> json = Entries.json(entry);
        if (cohort != null) {
            json.put("cohort", cohort.name());
            json.put("move", cohort.moveOf(entry).name());
        }
        return json;
    }
}
