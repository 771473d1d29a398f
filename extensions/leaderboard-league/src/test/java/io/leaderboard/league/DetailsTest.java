package io.leaderboard.league;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Reset;
import io.leaderboard.cache.DetailsSource;
import io.leaderboard.cache.SnapshotCache;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DetailsTest extends Fixture {
    private static List<String> names(Cohort cohort) {
        return cohort.ranking().top(30).entries().stream()
                .map(entry -> entry.details().getOrDefault("name", "none"))
                .toList();
    }

    @Test
    void aCohortHasDetailsFromOneLookUpUntilAnErasure() {
        AtomicInteger lookUps = new AtomicInteger();
        DetailsSource source = members -> {
            int version = lookUps.incrementAndGet();
            return members.stream().collect(Collectors.toMap(id -> id, id -> Map.of("name", id + version)));
        };
        SnapshotCache cache = SnapshotCache.builder()
                .ttl(Duration.ofHours(1))
                .timeout(Duration.ofSeconds(40))
                .details("league:named", source)
                .build();
        League league = League.builder("named")
                .tiers("bronze", "silver")
                .reset(Reset.weekly(UTC))
                .clock(clock)
                .manualHousekeeping()
                .details(cache::withDetails)
                .build(store);
        playInOrder(league, "ann", "bob");
        assertThat(names(league.cohortOf("ann").orElseThrow())).containsExactly("ann1", "bob1");
        Cohort cohort =
                league.async().cohortOf("bob").toCompletableFuture().join().orElseThrow();
        assertThat(names(cohort)).containsExactly("ann1", "bob1");
        assertThat(cohort.moveOf("ann")).isEqualTo(Move.PROMOTED);

        league.erase(List.of("ann"));
        league.submit("ann", 1);
        assertThat(names(league.cohortOf("ann").orElseThrow())).containsExactly("bob2", "ann2");
    }
}
