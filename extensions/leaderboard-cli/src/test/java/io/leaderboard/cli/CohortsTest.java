package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.league.League;
import io.leaderboard.league.LeagueBuilder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A league is shown cohort by cohort. */
class CohortsTest extends OnServer {
    private final Instant start = Instant.now().minus(Duration.ofDays(1));

    private LeagueBuilder league(Instant from) {
        return League.builder("cup")
                .tiers("bronze", "silver")
                .cohortSize(2)
                .promote(1)
                .demote(1)
                .reset(Reset.season("S1", from, from.plus(Duration.ofDays(14))))
                .manualHousekeeping();
    }

    private void play() {
        League league = league(start).build(store);
        league.setTier("dan", "silver");
        league.submit(Submission.of("ann", 5).at(start));
        league.submit(Submission.of("bob", 7).at(start));
        league.submit(Submission.of("cyd", 9).at(start));
        league.submit(Submission.of("dan", 1).at(start));
    }

    /** Runs a command as a user that may not write. */
    private static Run read(String command) {
        server.ok("ACL", "SETUSER", "reader", "on", ">s3cret", "~lb:*", "+@all", "-@write", "-@admin");
        Run run = Run.of(server.uri().replace("//", "//reader:s3cret@"), "", command.split(" ", -1));
        assertThat(run.exitCode()).as("%s: %s", command, run.err()).isZero();
        return run;
    }

    @Test
    void topMemberAndExportRankWithinCohorts() {
        play();
        league(start).minimumScore(8).build(store);
        Leaderboard.open(store, "league:cup").submit("past", 99);

        assertThat(read("top league:cup").out())
                .contains("dan", "1 member in cohort silver/1 of period S1", "bronze/1 to bronze/2, silver/1")
                .doesNotContain("cyd");
        assertThat(read("top league:cup --cohort bronze/1").out()).containsPattern("1 +bob +7 .* PROMOTED\\R +2 +ann");
        assertThat(read("member league:cup ann").out())
                .contains("cohort bronze/1 of period S1: rank 2 of 2")
                .doesNotContain("cyd");
        assertThat(read("member league:cup past").out()).contains("scoreWithoutCohort: 99", "not ranked");
        assertThat(read("export league:cup --cohort bronze/2 --json").out())
                .hasLineCount(1)
                .contains("\"rank\":1", "\"cohort\":\"bronze/2\"", "\"move\":\"PROMOTED\"");
        Run all = read("export league:cup");
        assertThat(all.out().lines())
                .containsExactly(
                        "rank,member,score,achieved_at,cohort,move",
                        "1,bob,7," + start + ",bronze/1,PROMOTED",
                        "2,ann,5," + start + ",bronze/1,STAYS",
                        "1,cyd,9," + start + ",bronze/2,PROMOTED",
                        "1,dan,1," + start + ",silver/1,STAYS");
        assertThat(all.err()).contains("left out 1 member with a score but no cohort");
        assertThat(read("describe league:cup").out())
                .containsPattern("league minimumScore +1")
                .containsPattern("league minimumScore from the next period +8");
    }

    @Test
    void refusesAnUnknownCohortAndAnExportWithLostSeats() {
        play();
        define("steps").build(store);

        assertThat(run("top league:cup --cohort bronze/3").err())
                .contains("no cohort 'bronze/3'", "bronze/1 to bronze/2");
        assertThat(run("top steps --cohort bronze/1").err()).contains("--cohort is for a league");
        server.cli("DEL", server.cli("KEYS", "*:seats"));
        assertThat(run("export league:cup").err()).contains("has lost seats");
    }

    @Test
    void noCorrectionReachesAPeriodThatHasEndedAndIsNotYetClosed() {
        Instant from = start.minus(Duration.ofDays(14));
        League league = league(from)
                .cohortSize(10)
                .keepSubmissions(Duration.ofDays(30))
                .clock(Clock.fixed(from, ZoneOffset.UTC))
                .build(store);
        Stream.of("ann", "bob", "cyd", "dan", "eve", "fay")
                .forEach(member -> league.submit(Submission.of(member, 5).id("game")));
        league.suspend("fay");
        String standings = succeed("export league:cup --period S1");

        succeed("revoke league:cup ann game -y");
        succeed("ban league:cup bob -y");
        succeed("suspend league:cup cyd -y");
        succeed("reinstate league:cup fay -y");
        succeed("remove league:cup dan --period S1 -y");
        Run set = run("set league:cup eve 9 --period S1 -y");

        assertThat(succeed("export league:cup --period S1")).isEqualTo(standings);
        assertThat(set.err()).contains("PERIOD_CLOSED");
    }

    @Test
    void aPeriodThatWasOpenAtALossCanBeCorrectedAfterItsEnd() {
        Instant from = start.minus(Duration.ofDays(14));
        League league = league(from)
                .clock(Clock.fixed(from.plusSeconds(3_600), ZoneOffset.UTC))
                .build(store);
        league.submit("ann", 5);
        server.ok("FLUSHALL");
        league.submit("ann", 1);
        assertThatThrownBy(league.housekeeping()::run).hasMessageContaining("accept-loss");

        assertThat(succeed("set league:cup ann 6 --period S1 -y")).contains("is now 6");
    }

    @Test
    void beforeTheFirstSeasonThereIsNoCohort() {
        league(start.plus(Duration.ofDays(7))).build(store);

        assertThat(read("top league:cup").out()).contains("off-season", "no cohort");
        assertThat(read("member league:cup ann").out()).contains("not ranked");
        assertThat(read("export league:cup").out()).hasLineCount(1);
        assertThat(run("set league:cup ann 1 -y").err()).contains("has no seat");
    }
}
