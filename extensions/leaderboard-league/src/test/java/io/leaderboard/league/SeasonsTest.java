package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.testkit.RedisServer;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seasons as a league's periods. Their bounds are more precise than the league's records. */
class SeasonsTest extends Fixture {
    private static final Instant START = MONDAY.plus(WEEK).plusNanos(1_500);
    private static final Reset.Seasons FIRST = Reset.season("S1", week(0), week(2));

    private static Instant week(int number) {
        return START.plus(WEEK.multipliedBy(number));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nobodyPlaysBetweenSeasonsAndAnInstanceFollowsThoseThatAreAdded(boolean onRedis) {
        useRedisIf(onRedis);
        League league = paying().reset(FIRST).build(store);
        assertThat(league.submit("ann", 1).rejection()).contains(Rejection.OUTSIDE_PERIODS);
        league.setTier("cyd", "gold");
        league.housekeeping().run();
        clock.set(week(0));
        playInOrder(league, "ann", "bob", "cyd");

        clock.set(week(2));
        assertThat(league.set("ann", 1).rejection()).contains(Rejection.OUTSIDE_PERIODS);
        assertThat(league.remove("ann")).isFalse();
        assertThat(league.cohortOf("ann")).isEmpty();
        assertThat(Stream.of("ann", "bob").map(league::tierOf)).containsExactly("silver", "bronze");
        league.setTier("cyd", "bronze");

        League later = paying().reset(Reset.season("S2", week(3), week(5)).then("S3", week(5), week(7)))
                .promote(2)
                .build(store);
        clock.set(week(3));
        playInOrder(later, "bob", "cyd");
        assertThat(standings(league, "bob")).isEqualTo("S2/bronze/1 bob=100^ cyd=99^");
        clock.set(week(5));
        playInOrder(league, "cyd", "ann");
        assertThat(standings(league, "ann")).isEqualTo("S3/silver/1 cyd=100^ ann=99^");

        clock.set(week(10));
        league.housekeeping().run();
        assertThat(paid).hasSize(7).startsWith("S1/bronze/1 ann").endsWith("S3/silver/1 ann");
        assertThat(league.tierOf("ann")).isEqualTo("gold");
        assertThat(league.erase(List.of("ann")).isComplete()).isTrue();
        if (onRedis) {
            assertThat(RedisServer.shared().cli("KEYS", prefix + ":*")).doesNotContain(":seats");
            league.delete();
            assertThat(RedisServer.shared().cli("KEYS", prefix + ":*")).isEqualTo(prefix + ":{boards}");
        }
    }

    @Test
    void anInstanceThatHasMissedAWholeSeasonKnowsItsMoves() {
        League idle = define().reset(FIRST.then("S3", week(6), week(8))).build(store);
        League league = define().reset(Reset.season("S2", week(3), week(5))).build(store);
        clock.set(week(3));
        league.submit("ann", 1);

        clock.set(week(6));
        idle.submit("ann", 1);

        assertThat(standings(idle, "ann")).isEqualTo("S3/silver/1 ann=1^");
    }
}
