package io.leaderboard.cli;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.cli.output.Text;
import io.leaderboard.league.internal.RankedCohort;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names one cohort of a league. */
final class CohortChoice {
    @Option(names = "--cohort", paramLabel = "TIER/NUMBER", description = "One cohort of a league, such as silver/2.")
    @Nullable
    String name;

    /** Returns a period's cohorts if the board is a league's. Fails if a cohort is named on another board. */
    Optional<PeriodCohorts> cohortsOf(Session session, Leaderboard board, BoardPeriod period) {
        Optional<PeriodCohorts> cohorts = session.leagues().cohortsOf(board, period);
        if (name != null && cohorts.isEmpty()) {
            throw new IllegalArgumentException(
                    "--cohort is for a league, but board " + Text.quote(board.name()) + " is none");
        }
        return cohorts;
    }

    /** Returns the cohort, if one is named. */
    Optional<RankedCohort> in(PeriodCohorts cohorts) {
        return Optional.ofNullable(name).map(cohorts::named);
    }
}
