package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardChange;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.Rejection;
import io.leaderboard.Submission;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Corrections, suspensions and revocations change scores, and leave seats and tiers alone. */
class ModerationTest extends Fixture {
    private static final Duration MONTH = Duration.ofDays(30);

    @Override
    LeagueBuilder define() {
        return super.define().keepMetadata().keepSubmissions(MONTH);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCheatIsCorrectedSuspendedAndRevoked(boolean onRedis) {
        useRedisIf(onRedis);
        League league = paying().build(store);
        league.submit(Submission.of("eve", 5).metadata("honest"));
        league.submit(Submission.of("eve", 900).id("bogus").metadata("cheat"));
        league.set("ann", 10);
        league.set("bob", 10);
        assertThat(league.set("ann", 10).outcome()).isEqualTo(Outcome.UNCHANGED);

        league.suspend("eve");
        assertThat(league.isSuspended("eve")).isTrue();
        assertThat(standings(league, "ann")).isEqualTo("2025-W23/bronze/1 ann=10^ bob=10");
        assertThat(league.revoke("eve", "bogus")).isTrue();
        league.reinstate("eve");

        assertThat(standings(league, "eve")).isEqualTo("2025-W23/bronze/1 ann=10^ bob=10 eve=5");
        assertThat(league.cohortOf("eve").orElseThrow().ranking().entry("eve").flatMap(RankEntry::metadata))
                .contains("honest");
        assertThat(league.submissions("eve"))
                .extracting(LoggedSubmission::revoked)
                .containsExactly(true, false);
        clock.advance(WEEK);
        assertThat(league.set(Submission.of("eve", 99).at(MONDAY)).rejection()).contains(Rejection.PERIOD_CLOSED);
        league.revoke("ann", league.submissions("ann").get(1).id());
        league.housekeeping().run();
        assertThat(paid).hasSize(3).startsWith("2025-W23/bronze/1 ann");
        league.erase(List.of("eve"));
        assertThat(league.submissions("eve")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"revoke", "suspend", "ban", "remove"})
    void aPeriodThatHasEndedStaysAsItIsBeforeItIsClosed(String call) {
        League league = paying().build(store);
        league.submit(Submission.of("ann", 5).id("game"));
        clock.advance(WEEK);

        switch (call) {
            case "revoke" -> league.revoke("ann", "game");
            case "suspend" -> league.suspend("ann");
            case "ban" -> league.ban("ann");
            default -> league.remove("ann");
        }
        league.housekeeping().run();

        assertThat(paid).containsExactly("2025-W23/bronze/1 ann");
        assertThat(league.tierOf("ann")).isEqualTo("silver");
    }

    /** The erasure waits for the handlers of the week that has just closed. */
    private League withPendingErasureOf(String member) {
        League league = paying().build(store);
        league.submit(member, 1);
        clock.advance(WEEK);
        league.submit("bob", 1);
        assertThat(league.erase(List.of(member)).isComplete()).isFalse();
        return league;
    }

    @Test
    void aMemberWhoStartsAgainAndIsSuspendedKeepsItsSeatWhenTheErasureEnds() {
        League league = withPendingErasureOf("ann");
        league.submit("ann", 5);
        league.suspend("ann");

        league.housekeeping().run();
        league.reinstate("ann");

        assertThat(standings(league, "bob")).isEqualTo("2025-W24/bronze/1 ann=5^ bob=1");
    }

    @Test
    void aTierThatIsSetAfterAnErasureOutlivesItsEnd() {
        League league = withPendingErasureOf("ann");
        league.setTier("ann", "gold");

        league.housekeeping().run();

        assertThat(league.tierOf("ann")).isEqualTo("gold");
    }

    @Test
    void aRemovalAtAnyStepOfJoiningKeepsTheTier() {
        atEachStep(
                league -> league.setTier("ann", "gold"),
                league -> league.submit("ann", 5),
                league -> league.remove("ann"),
                league -> {
                    league.submit("ann", 1);
                    assertThat(league.cohortOf("ann").orElseThrow().id()).isEqualTo("2025-W23/gold/1");
                });
    }

    @Test
    void anErasureAtAnyStepOfJoiningLeavesNoTierWithoutAScore() {
        atEachStep(
                league -> league.setTier("ann", "gold"),
                league -> league.submit("ann", 5),
                league -> league.erase(List.of("ann")),
                league -> {
                    boolean scored = Leaderboard.open(store, "league:weekly")
                                    .periodAt(MONDAY)
                                    .size()
                            > 0;
                    assertThat(league.cohortOf("ann").isPresent()).isEqualTo(scored);
                    assertThat(Leaderboard.open(store, "league-tiers:weekly").size())
                            .isEqualTo(scored ? 1 : 0);
                    assertThat(league.tierOf("ann")).isEqualTo("bronze");
                });
    }

    @Test
    void aLeagueThatExistsGetsALogByAChangeOfItsBoard() {
        League old = super.define().build(store);
        old.submit("ann", 1);
        assertThatIllegalStateException().isThrownBy(() -> old.submissions("ann"));
        assertThatThrownBy(() -> define().build(store)).isInstanceOf(DefinitionConflictException.class);

        BoardChange.of(scores()).keepMetadata().keepSubmissions(MONTH).run();
        old.submit(Submission.of("ann", 2).id("game").metadata("text"));

        assertThat(define().build(store).revoke("ann", "game")).isTrue();
        assertThat(standings(old, "ann")).endsWith("ann=1^");
    }
}
