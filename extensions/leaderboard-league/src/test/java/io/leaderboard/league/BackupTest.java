package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.Reset;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.RedisServer;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Restoring and copying a league, also one that has been played since it lost everything. */
class BackupTest extends Fixture {
    /** Ann and Dan win the first week. In the second, Ann, Bob and Cyd have played, but not Dan. */
    private League play() {
        League league = paying().build(store);
        league.submit("ann", 9);
        league.submit("bob", 2);
        league.submit("cyd", 1);
        league.submit("dan", 1);
        clock.advance(WEEK);
        league.housekeeping().run();
        league.submit("ann", 600);
        league.submit("bob", 60);
        league.submit("cyd", 6);
        paid.clear();
        return league;
    }

    /** Nobody notices this loss, and the new league has another mark in its ids until it is restored. */
    private League lose(League league) {
        league.delete();
        return paying().build(store);
    }

    private static List<String> cohort(League league, String member) {
        Cohort cohort = league.cohortOf(member).orElseThrow();
        return Stream.concat(Stream.of(cohort.id()), cohort.ranking().stream().map(BackupTest::text))
                .toList();
    }

    private static String text(RankEntry entry) {
        return entry.member() + "=" + entry.score();
    }

    private void playOnAndRestore(League league, byte[] backup) {
        Stream.of("eve", "dan", "ann", "bob").forEach(member -> league.submit(member, 1));
        AtomicBoolean begun = new AtomicBoolean();
        Backups.restore(backup, scores(), progress -> {
            if (!begun.getAndSet(true)) {
                league.submit("fay", 2);
                assertThat(league.cohortOf("fay")).isEmpty();
            }
        });
        Backups.restore(backup, scores());
        assertThat(cohort(league, "bob")).containsExactly("2025-W24/bronze/1", "bob=61", "cyd=6");
        league.housekeeping().forgetLostShards();
        league.housekeeping().run();

        assertThat(cohort(league, "dan")).containsExactly("2025-W24/silver/1", "ann=601", "dan=1");
        assertThat(cohort(league, "eve")).containsExactly("2025-W24/bronze/1", "bob=61", "cyd=6", "eve=1");
        assertThat(cohort(league, "fay")).containsExactly("2025-W24/bronze/2", "fay=2");
        assertThat(paid).isEmpty();
        clock.advance(WEEK);
        league.housekeeping().run();
        assertThat(paid).hasSize(6).doesNotHaveDuplicates();
        assertThat(Stream.of("ann", "bob", "dan", "eve").map(league::tierOf))
                .containsExactly("gold", "silver", "silver", "bronze");
    }

    @Test
    void membersKeepTheirSeatsAndTheOthersGetTheirTrueTiers() {
        League league = play();
        byte[] backup = Backups.of(scores());
        playOnAndRestore(lose(league), backup);
    }

    @Test
    void soTheyDoAfterRedisWasEmptied() {
        try (RedisServer server = RedisServer.start()) {
            useRedis(server);
            League league = play();
            byte[] backup = Backups.of(scores());
            server.ok("FLUSHALL");
            playOnAndRestore(league, backup);
            store.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theWeekOfTheBackupIsSettledBeforeAnyoneIsSeatedInTheNext(boolean playedInBoth) {
        League before = play();
        byte[] backup = Backups.of(scores());
        League league = lose(before);
        if (playedInBoth) {
            league.submit("dan", 700);
        }
        clock.advance(WEEK);
        Stream.of("ann", "bob", "dan").forEach(member -> league.submit(member, 1));

        Backups.restore(backup, scores());
        paying().build(store).housekeeping().forgetLostShards();
        league.submit("dan", 1);
        league.housekeeping().run();

        assertThat(Stream.of("ann", "bob", "dan")
                        .map(member -> league.cohortOf(member).orElseThrow().tier()))
                .containsExactly(playedInBoth ? "silver" : "gold", "silver", playedInBoth ? "gold" : "silver");
        assertThat(paid).hasSize(playedInBoth ? 4 : 3).contains("2025-W24/silver/1 ann", "2025-W24/bronze/1 bob");
    }

    @Test
    void aLeagueThatHasSettledSinceOrHasOtherTiersIsRefused() {
        League before = play();
        byte[] backup = Backups.of(scores());
        League league = lose(before);
        league.submit("ann", 1);
        clock.advance(WEEK);
        league.housekeeping().run();

        assertThatThrownBy(() -> Backups.restore(backup, scores())).hasMessageContaining("has settled a period");
        assertThat(league.tierOf("ann")).isEqualTo("silver");

        league.delete();
        define().tiers("only").build(store);
        assertThatThrownBy(() -> Backups.restore(backup, scores())).hasMessageContaining("only");
    }

    @Test
    void aCopyTakesCohortsAndTiersAlong() {
        play();
        League next =
                other("next", 3).onClose("pay", cohort -> paid.add(cohort.id())).build(store);
        other("small", 2).build(store).submit("eve", 1);
        BoardCopy copy = BoardCopy.from(scores()).to(Leaderboard.open(store, "league:next"));

        copy.run();

        assertThat(copy.verify()).isEmpty();
        next.submit("dan", 1);
        assertThat(cohort(next, "dan")).containsExactly("2025-W24/silver/1", "ann=600", "dan=1");
        clock.advance(WEEK);
        next.housekeeping().run();
        assertThat(paid).containsExactly("2025-W24/bronze/1", "2025-W24/silver/1");
        assertThatThrownBy(BoardCopy.from(scores()).to(Leaderboard.open(store, "league:small"))::run)
                .hasMessageContainingAll("cohortSize=3", "cohortSize=2");
    }

    private LeagueBuilder other(String name, int cohortSize) {
        return League.builder(name)
                .tiers("bronze", "silver", "gold")
                .cohortSize(cohortSize)
                .promote(1)
                .demote(0)
                .reset(Reset.weekly(ZoneOffset.UTC))
                .shards(2)
                .clock(clock)
                .manualHousekeeping();
    }
}
