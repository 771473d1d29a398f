package io.leaderboard.spring;

import io.leaderboard.Aggregation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * One league.
 *
 * @param tiers The tiers' names, lowest first.
 * @param reset The periods: by the calendar, or seasons.
 * @param cohortSize How many members a cohort takes. Default: 30.
 * @param promote How many of a full cohort go up. Default: 5.
 * @param demote How many of a full cohort go down. Default: 5.
 * @param moves Other numbers for single tiers, by the tier's name.
 * @param minimumScore The lowest score that goes up. Default: 1.
 * @param rulesVersion Raise it to go back to rules that the league has had before. Default: 0.
 * @param aggregation How a submission combines with the member's score. Default: sum.
 * @param shards About one for each million members. Default: 1.
 * @param keepMetadata Whether entries keep their submissions' metadata.
 * @param keepSubmissions How long submissions stay in a log, from which they can be revoked. Default: there is no log.
 * @param retention How long after its end a period is purged. Default: 14d.
 * @param manualHousekeeping Whether the application runs housekeeping itself.
 * @param details The name of the league's own DetailsSource bean, or none. Default: the common one.
 */
record LeagueProperties(
        @Nullable List<String> tiers,
        @Nullable ResetProperties reset,
        @Nullable Integer cohortSize,
        @Nullable Integer promote,
        @Nullable Integer demote,
        @DefaultValue Map<String, Moves> moves,
        @Nullable Long minimumScore,
        @Nullable Integer rulesVersion,
        @Nullable Aggregation aggregation,
        @Nullable Integer shards,
        boolean keepMetadata,
        @Nullable Duration keepSubmissions,
        @Nullable Duration retention,
        boolean manualHousekeeping,
        @Nullable String details) {

    /**
     * The moves of one tier.
     *
     * @param promote How many of a full cohort go up. Default: the league's number.
     * @param demote How many of a full cohort go down. Default: the league's number.
     */
    record Moves(@Nullable Integer promote, @Nullable Integer demote) {}
}
