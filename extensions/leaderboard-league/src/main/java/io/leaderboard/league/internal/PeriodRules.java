package io.leaderboard.league.internal;

import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.StoredText;
import java.util.Optional;

/**
 * The rules that are stored with one period, from its first seat on.
 *
 * @param storedMillis when they were stored, by the league's clock
 * @param seatsPerCohort the ladder's cohort size, unless seats were given by other rules after a loss
 */
public record PeriodRules(long storedMillis, int seatsPerCohort, Ladder ladder) {
    /** Returns nothing for a period that is only listed. */
    static Optional<PeriodRules> parse(String record) {
        return record.equals(SeatPlans.LISTED)
                ? Optional.empty()
                : Optional.of(StoredText.words("rules of a period", record, 3, PeriodRules::of, PeriodRules::text));
    }

    private static PeriodRules of(String[] words) {
        return new PeriodRules(
                Long.parseLong(words[0]),
                Limits.checkRange("cohortSize", Integer.parseInt(words[1]), 2, Ladder.MAX_COHORT),
                Ladder.parse(words[2]));
    }

    String text() {
        return storedMillis + " " + seatsPerCohort + " " + ladder.text();
    }
}
