package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.archive.Tier;
import io.leaderboard.league.League;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class ChangingTest extends OnServer {
    @Test
    void saysWhatItWillDoAndChangesNothingWithoutAYes() {
        Leaderboard board = define("steps").build(store);
        board.submit("ann", 5);

        assertThat(run("delete steps").err()).contains("This will delete board 'steps'", "pass --yes");
        assertThat(Run.of(server.uri(), "no\n", "remove", "steps", "ann").exitCode())
                .isOne();
        assertThat(board.size()).isOne();
        assertThat(Run.of(server.uri(), "Y\n", "remove", "steps", "ann").out()).contains("removed");
        assertThat(board.size()).isZero();
    }

    @Test
    void correctsModeratesReshardsAndDeletes() {
        Leaderboard board = define("steps").resets(Reset.never(), DAILY).build(store);
        board.submit("ann", 5);

        assertThat(succeed("set steps ann -7 --view all --at 2025-03-10T12:00:00Z -y"))
                .contains("the score is now -7, and was 5");
        assertThat(board.view(DAILY).top(1).entries()).hasToString("[#1 ann 5]");
        succeed("suspend steps ann -y");
        assertThat(run("set steps ann 1 -y").err()).contains("period.set", "--view");
        assertThat(run("set steps ann 1 --view all -y").err()).contains("rejected: SUSPENDED");
        succeed("reshard steps 4 -y");
        succeed("reinstate steps ann -y");
        assertThat(board.entry("ann").orElseThrow().achievedAt()).isEqualTo(MONDAY);
        assertThat(run("reshard steps 6 -y").err()).contains("multiple of the present 4");
        assertThat(succeed("ban steps ann -y --json")).isEqualToIgnoringNewLines("{\"changed\":true}");
        assertThat(succeed("member steps ann")).contains("banned: true");
        succeed("unban steps ann -y");
        assertThat(board.isBanned("ann")).isFalse();
        succeed("delete steps -y");
        assertThat(server.cli("DBSIZE")).isEqualTo("1");
    }

    @Test
    void erasingDoesNotReportSuccessWhileArchivesAreOutOfReach() {
        MovableClock clock = new MovableClock(MONDAY);
        Leaderboard board = define("steps")
                .resets(DAILY)
                .retention(Duration.ZERO)
                .archive(Tier.of(new MemoryArchive()))
                .clock(clock)
                .build(store);
        board.submit("ann", 5);
        clock.advance(Duration.ofDays(2));
        board.housekeeping().run();

        Run run = run("erase steps ann -y");

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out()).contains("not complete", "has archives");
        board.housekeeping().run();
        assertThat(board.periodAt(MONDAY).size()).isZero();
    }

    @Test
    void aLeagueIsErasedReshardedAndDeletedAsAWhole() {
        IntFunction<League> on = shards -> League.builder("weekly")
                .tiers("bronze", "silver")
                .reset(Reset.weekly(ZoneOffset.UTC))
                .shards(shards)
                .manualHousekeeping()
                .build(store);
        League league = on.apply(1);
        List.of("private", "bob").forEach(member -> league.submit(member, 5));

        assertThat(run("top weekly").err()).contains("the nearest is 'league:weekly'");
        assertThat(run("set league:weekly newcomer 5 -y").err()).contains("has no seat");
        succeed("set league:weekly bob 5 -y");
        assertThat(run("delete league-tiers:weekly -y").err()).contains("is a part of a league");
        assertThat(succeed("member league:weekly bob")).contains("cohort: bronze/1");
        assertThat(succeed("describe league:weekly")).containsPattern("league tiers +bronze,silver");
        succeed("erase league:weekly private -y");
        succeed("reshard league:weekly 2 -y");

        assertThat(server.cli("HGETALL", server.cli("KEYS", "*:seats"))).doesNotContain("private");
        assertThat(succeed("member league-tiers:weekly private")).contains("not ranked");
        assertThat(on.apply(2).cohortOf("bob").orElseThrow().ranking().top(5).entries())
                .hasToString("[#1 bob 5]");
        succeed("delete league:weekly -y");
        assertThat(server.cli("DBSIZE")).isEqualTo("1");
    }

    @Test
    void erasingSaysIfNobodyHadTheIdAndShowsIdsAsTheyAre() {
        define("steps").build(store).submit("ann", 5);

        Run run = run("erase steps password=1 an -y");

        assertThat(run.err()).contains("erase 'password=1', 'an' from every period");
        assertThat(run.out()).contains("no ranking held such an id");
        assertThat(succeed("erase steps ann -y")).isEqualToIgnoringNewLines("erased");
    }

    @Test
    void erasingDoesNotReportSuccessWhileTheRecordOfTheArchivesIsLost() {
        MovableClock clock = new MovableClock(MONDAY);
        Leaderboard board = define("steps")
                .resets(DAILY)
                .retention(Duration.ZERO)
                .archive(Tier.of(new MemoryArchive()))
                .clock(clock)
                .build(store);
        board.submit("ann", 5);
        clock.advance(Duration.ofDays(2));
        board.housekeeping().run();
        server.cli("DEL", "lb:{board:steps:1}");

        assertThat(run("erase steps ann -y").exitCode()).isEqualTo(3);
        assertThat(run("erase steps ann -y").out()).contains("its records may be incomplete");
        assertThat(run("check steps").err()).contains("may be incomplete");
        assertThat(board.periodAt(MONDAY).size()).isOne();
        board.housekeeping().forgetLostShards();
        board.housekeeping().run();
        assertThat(board.periodAt(MONDAY).size()).isZero();
        assertThat(succeed("describe steps")).contains("Unfinished work: none");
    }

    @Test
    void checkingNamesARecordOfNoKnownKind() {
        define("steps").build(store).partition("room").submit("ann", 5);
        succeed("erase steps ann -y");
        succeed("check steps");
        server.cli("ZADD", "lb:{board:steps:1}", "0", "in:@/strange:ann -");

        assertThat(run("check steps").out()).contains("unknown record 'in:@/strange:ann'");
    }

    @Test
    void aDeletionThatWasCutShortIsListedAndFinished() {
        define("steps").build(store).partition("room").submit("ann", 5);
        String live = server.cli("ZRANGE", "lb:{boards}", "0", "0");
        server.cli("ZREM", "lb:{boards}", live);
        server.cli("ZADD", "lb:{boards}", "0", live.replace("LIVE", "DELETING"));

        assertThat(run("boards").err()).contains("'steps' is partly deleted");
        assertThat(run("erase steps ann -y").err()).contains("run delete again");
        succeed("delete steps -y");

        assertThat(server.cli("KEYS", "*")).isEqualTo("lb:{boards}");
        assertThat(run("boards").err()).isEmpty();
    }

    @Test
    void settingSaysThatItDropsMetadataUnlessItIsGiven() {
        Leaderboard board =
                define("laps").aggregation(Aggregation.BEST).keepMetadata().build(store);

        succeed("set laps ann 5 --metadata red -y");
        assertThat(board.entry("ann").orElseThrow().metadata()).hasValue("red");
        assertThat(run("set laps ann 6 -y").err()).contains("drop its metadata");
        assertThat(board.entry("ann").orElseThrow().metadata()).isEmpty();
        assertThat(run("set laps ann 6 --at 2025-03-10").err())
                .contains("'2025-03-10'")
                .doesNotContain("Exception");
    }

    @Test
    void aLeagueIsNotDeletedWhileItOwesRewards() {
        MovableClock clock = new MovableClock(Instant.parse("2025-06-02T00:00:00Z"));
        List<String> paid = new ArrayList<>();
        League league = League.builder("weekly")
                .tiers("bronze", "silver")
                .reset(Reset.weekly(ZoneOffset.UTC))
                .onClose("pay", cohort -> paid.add(cohort.id()))
                .clock(clock)
                .manualHousekeeping()
                .build(store);
        league.submit("ann", 5);
        clock.advance(Duration.ofDays(7));

        assertThat(run("delete league:weekly -y").err()).contains("handler 'pay' has yet to settle");
        league.housekeeping().run();
        assertThat(paid).containsExactly("2025-W23/bronze/1");

        // Nobody needs the new tiers of a league that is being deleted.
        league.submit("ann", 5);
        league.housekeeping().forgetHandler("pay");
        succeed("delete league:weekly -y");
        assertThat(server.cli("DBSIZE")).isEqualTo("1");
    }

    @Test
    void theLossOfALeagueIsAcceptedAsAWhole() {
        MovableClock clock = new MovableClock(Instant.parse("2025-06-02T00:00:00Z"));
        League league = League.builder("weekly")
                .tiers("bronze", "silver")
                .reset(Reset.weekly(ZoneOffset.UTC))
                .clock(clock)
                .manualHousekeeping()
                .build(store);
        league.submit("ann", 5);
        server.cli("KEYS", "*}:league-tiers*").lines().forEach(key -> server.cli("DEL", key));
        server.cli("DEL", server.cli("KEYS", "*:seats"));
        league.submit("bob", 1);
        clock.advance(Duration.ofDays(7));
        assertThatThrownBy(league.housekeeping()::run).hasMessageContaining("accept-loss");

        succeed("accept-loss league:weekly -y");

        league.housekeeping().run();
        assertThat(league.tierOf("bob")).isEqualTo("silver");
    }

    @Test
    void aLeagueWithoutItsTiersIsNotErasedButCanBeDeleted() {
        League.builder("weekly")
                .tiers("bronze", "silver")
                .reset(Reset.weekly(ZoneOffset.UTC))
                .manualHousekeeping()
                .build(store)
                .submit("ann", 5);
        Leaderboard.open(store, "league-tiers:weekly").delete();

        assertThat(run("erase league:weekly ann -y").err()).contains("board of tiers is missing");
        assertThat(run("check league:weekly").out()).contains("board of tiers is missing");
        succeed("delete league:weekly -y");
        assertThat(server.cli("DBSIZE")).isEqualTo("1");
    }
}
