package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The rules change during the first week, and Redis then loses data. That week must still end by its own rules. */
@Timeout(120)
class LostRulesTest extends Fixture {
    private static final Duration HOUR = Duration.ofHours(1);

    @AutoClose
    private static RedisServer server;

    private League old;

    @BeforeAll
    static void start() {
        server = RedisServer.start();
    }

    @BeforeEach
    void play() {
        useRedis(server);
        old = paying().build(store);
        playInOrder(old, "a", "b", "c");
        clock.advance(HOUR);
    }

    private LeagueBuilder changed() {
        return paying().cohortSize(2).promote(2);
    }

    private void lose(String keys) {
        clock.advance(HOUR);
        server.cli(Stream.concat(Stream.of("DEL"), server.cli("KEYS", keys).lines())
                .toArray(String[]::new));
    }

    private List<String> tiersNextWeek(League league, String... members) {
        league.housekeeping().forgetLostShards();
        clock.advance(WEEK);
        league.housekeeping().run();
        return Stream.of(members).map(league::tierOf).toList();
    }

    private void assertNewRulesHold(League league) {
        playInOrder(league, "x", "y", "z");
        assertThat(standings(league, "x")).endsWith("x=100^ y=99^");
    }

    @Test
    void anInstanceThatOutlivesTheLossGivesThePeriodItsRulesBack() {
        lose("*");
        try (RedisStore other = RedisStore.builder().keyPrefix(prefix).connect(server.uri())) {
            League fresh = changed().build(other);
            playInOrder(fresh, "a", "b", "c", "d");

            assertThatThrownBy(old.housekeeping()::run).hasMessageContaining("accept-loss");

            fresh.submit("e", 1);
            assertThat(standings(fresh, "a")).endsWith("a=100^ b=99");
            assertThat(tiersNextWeek(fresh, "a", "b", "c", "d"))
                    .containsExactly("silver", "bronze", "silver", "bronze");
            assertThat(paid).hasSize(5).doesNotHaveDuplicates();
            assertNewRulesHold(old);
        }
    }

    @Test
    void aBackupGivesThePeriodItsRulesBackAndTheLaterChangeStays() {
        byte[] backup = Backups.of(scores());
        store.close();
        lose("*");
        useRedis(server);
        League fresh = changed().build(store);
        playInOrder(fresh, "d", "e", "f");

        Backups.restore(backup, scores());

        fresh.housekeeping().forgetLostShards();
        fresh.housekeeping().run();
        assertThat(standings(fresh, "d")).isEqualTo("2025-W23/bronze/2 d=100^ e=99 f=98");
        assertThat(tiersNextWeek(fresh, "a", "b")).containsExactly("silver", "bronze");
        assertNewRulesHold(fresh);
    }

    @Test
    void aBackupKeepsAChangeThatHasYetToBeginFromAnOldInstance() {
        changed().build(store);
        byte[] backup = Backups.of(scores());
        store.close();
        lose("*");
        useRedis(server);
        League restarted = paying().build(store);

        Backups.restore(backup, scores());

        assertThat(tiersNextWeek(restarted, "a", "b")).containsExactly("silver", "bronze");
        assertNewRulesHold(restarted);
    }

    @Test
    void seatsThatOutliveTheirRulesLeaveNobodyUnpaid() {
        playInOrder(old, "d", "e", "f", "g", "h", "i");
        store.close();
        lose(prefix + ":{board:league%3Aweekly:1}");
        useRedis(server);
        League fresh = changed().build(store);

        playInOrder(fresh, "j", "k");

        assertThat(standings(fresh, "j")).startsWith("2025-W23/bronze/4 j=100^ k=99");
        tiersNextWeek(fresh);
        assertThat(paid).hasSize(11).doesNotHaveDuplicates();
    }

    @Test
    void withNothingLeftAVersionKeepsAnOldInstanceFromUndoingTheChange() {
        store.close();
        lose("*");
        useRedis(server);
        changed().rulesVersion(1).build(store);
        League restarted = paying().build(store);

        clock.advance(WEEK);

        assertNewRulesHold(restarted);
    }

    @Test
    void aTargetWhoseOtherRulesAreOlderThanTheBackupsIsRefused() {
        byte[] backup = Backups.of(scores());
        try (LeaderboardStore other = InMemoryStore.create()) {
            changed().clock(new MovableClock(MONDAY.minus(WEEK))).build(other);

            assertThatThrownBy(() -> Backups.restore(backup, Leaderboard.open(other, "league:weekly")))
                    .hasMessageContainingAll("cohortSize=3", "cohortSize=2", "earlier time");
        }
    }

    @Test
    void noTierIsSetUntilTheLossIsAccepted() {
        lose("*");
        old.submit("a", 1);

        assertThatThrownBy(() -> old.setTier("b", "gold")).hasMessageContaining("forgetLostShards");

        old.housekeeping().forgetLostShards();
        old.setTier("b", "gold");
        assertThat(old.tierOf("b")).isEqualTo("gold");
    }
}
