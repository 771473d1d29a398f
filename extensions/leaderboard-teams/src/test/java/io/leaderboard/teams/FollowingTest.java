package io.leaderboard.teams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.leaderboard.BoardChange;
import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Fixture.StoreKind.class)
class FollowingTest extends Fixture {
    FollowingTest(StoreKind kind) {
        super(kind);
    }

    @Test
    void everyKindOfChangeToAMemberReachesItsTeam() {
        Leaderboard players = board().shards(2).keepSubmissions(DAY).build(store);
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        assertThat(refreshed(clans)).containsExactly("red=30", "blue=25");

        players.submit(Submission.of("cyd", 777).id("bogus"));
        assertThat(refreshed(clans)).containsExactly("blue=802", "red=30");
        players.revoke("cyd", "bogus");
        assertThat(refreshed(clans)).containsExactly("red=30", "blue=25");
        players.set(Submission.of("bob", 1));
        assertThat(refreshed(clans)).containsExactly("blue=25", "red=21");
        players.suspend("ann");
        assertThat(refreshed(clans)).containsExactly("blue=25", "red=1");
        players.reinstate("ann");
        assertThat(refreshed(clans)).containsExactly("blue=25", "red=21");
        players.remove("bob");
        assertThat(refreshed(clans)).containsExactly("blue=25", "red=20");
        players.ban("cyd");
        assertThat(refreshed(clans)).containsExactly("red=20");
        assertThat(clans.teamOf("cyd")).contains("blue");
        players.partition("room").submit("ann", 1_000);
        assertThat(refreshed(clans)).containsExactly("red=20");
    }

    @Test
    void aReplacementAndASplitOfEitherBoardAreFollowed() {
        Leaderboard players = board().exactTop(1).build(store);
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        clans.refresh();
        players.replaceWith(Stream.of(Submission.of("bob", 3)));
        assertThat(refreshed(clans)).containsExactly("red=3");

        players.submit("cyd", 4);
        BoardChange.of(players).shards(4).run();
        players.submit("ann", 5);
        assertThat(refreshed(clans)).containsExactly("red=8", "blue=4");

        BoardChange.of(Leaderboard.open(store, TEAMS_BOARD)).shards(2).run();
        players.submit("cyd", 5);
        assertThat(refreshed(clans)).containsExactly("blue=9", "red=8");
    }

    @Test
    void theBestFewCountInEveryColumnAndTheEarlierTeamLeadsATie() {
        Leaderboard players =
                board().order(SortOrder.HIGHEST_FIRST, SortOrder.LOWEST_FIRST).build(store);
        Teams clans = clansOf(players).countBest(2).build(store);
        clans.joinAll(List.of("ann", "bob", "cyd"), "red");
        clans.join("dan", "blue");
        players.submit("ann", 5, 1);
        players.submit("bob", 3, 2);
        clock.advance(GRACE);
        players.submit("dan", 8, 3);
        clock.advance(GRACE);
        players.submit("cyd", 3, 9);
        clans.refresh();
        List<RankEntry> top = clans.ranking().top(2).entries();
        assertThat(top).extracting(RankEntry::member).containsExactly("red", "blue");
        assertThat(top)
                .extracting(RankEntry::score)
                .containsOnly(players.entry("dan").orElseThrow().score());
        assertThat(top.get(0).achievedAt())
                .isEqualTo(players.entry("bob").orElseThrow().achievedAt());

        players.remove("bob");
        clans.refresh();
        assertThat(clans.ranking().entry("red").orElseThrow().score().longValue(1))
                .isEqualTo(10);
    }

    @Test
    void aWindowMovesOnWithNobodyWritingOrReadingIt() {
        Duration hour = Duration.ofHours(1);
        Leaderboard players = board().resets(Reset.rolling(hour.multipliedBy(2), hour))
                .encoding(ScoreEncoding.PACKED)
                .build(store);
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        players.submit(Submission.of("bob", 2).at(MONDAY.plus(hour.multipliedBy(2))));
        assertThat(refreshed(clans)).containsExactly("red=32", "blue=25");
        clock.advance(hour.multipliedBy(2));
        assertThat(refreshed(clans)).containsExactly("red=2");
        clock.advance(hour);
        assertThat(refreshed(clans)).containsExactly("red=2");
        clock.advance(hour);
        assertThat(refreshed(clans)).isEmpty();
    }

    @Test
    void viewsThatAreAddedLaterGetTeamsToo() {
        Leaderboard players = board().resets(DAILY).build(store);
        Teams clans = clansOf(players).build(store);
        BoardChange.of(players).addTotal(WEEKLY).run();
        BoardChange.of(players).addReset(Reset.never()).run();
        Teams later = clansOf(players).build(store);
        clock.advance(DAY);
        play(players, clans);
        clock.advance(DAY);
        players.submit("cyd", 10);
        assertThat(refreshed(clans)).containsExactly("blue=10");
        assertThat(rows(clans.view(WEEKLY))).containsExactly("blue=35", "red=30");
        assertThat(rows(later.view(Reset.never()))).containsExactly("blue=35", "red=30");
    }

    @Test
    void aSumThatDoesNotFitKeepsItsPlaceAndNoReadPassesItForExact() {
        Leaderboard players = board().resets(DAILY).decimals(2).build(store);
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        clans.joinAll(List.of("dan", "eve"), "green");
        BigDecimal huge = BigDecimal.valueOf(Long.MAX_VALUE - 1, 2);
        players.set(Submission.of("ann", huge));
        players.set(Submission.of("dan", huge.negate()));
        players.set(Submission.of("eve", -1));
        clans.refresh();

        for (BoardView teams : List.of(clans.ranking(), Leaderboard.open(store, TEAMS_BOARD))) {
            BoardPeriod monday = teams.periodAt(MONDAY);
            assertThat(monday.top(3).entries()).extracting(RankEntry::member).containsExactly("red", "blue", "green");
            assertThat(monday.page(2, 1).degradations()).isEmpty();
            assertThat(monday.entry("blue").orElseThrow().rank()).isEqualTo(2);
            assertThat(List.of(
                            monday.top(1),
                            monday.page(3, 1),
                            monday.page(2, 1, "red"),
                            monday.async().top(1).toCompletableFuture().join(),
                            teams.history()
                                    .top(1, MONDAY, MONDAY.plus(DAY))
                                    .get(0)
                                    .page()))
                    .allSatisfy(page -> assertThat(page.degradations()).containsExactly(Degradation.SCORE_CAPPED));
            List<ThrowingCallable> exact = List.of(
                    () -> monday.entry("red"),
                    () -> monday.entries(List.of("blue", "red")),
                    () -> rows(monday),
                    () -> monday.async().entry("red").toCompletableFuture().join(),
                    () -> monday.async()
                            .entries(List.of("red"))
                            .toCompletableFuture()
                            .join(),
                    () -> teams.history().entries("red", MONDAY, MONDAY.plus(DAY)));
            assertThat(exact)
                    .allSatisfy(read -> assertThatThrownBy(read).hasMessageContainingAll("'red'", "does not fit"));
        }
        players.set(Submission.of("ann", 1));
        players.remove("dan");
        assertThat(refreshed(clans)).containsExactly("blue=25.00", "red=11.00", "green=-1.00");
    }

    @Test
    void pagesSayHowFarTheTeamsHaveFollowed() {
        Leaderboard players = board().resets(DAILY).build(store);
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        assertAge(clans.ranking(), Freshness.STALE, Instant.EPOCH);
        clans.refresh();

        clock.advance(Duration.ofSeconds(10));
        assertAge(clans.ranking(), Freshness.LIVE, MONDAY);
        clock.advance(Duration.ofSeconds(1));
        assertAge(clans.ranking(), Freshness.STALE, MONDAY);
        assertAge(Leaderboard.open(store, TEAMS_BOARD).periodAt(MONDAY), Freshness.STALE, MONDAY);

        clans.refresh();
        assertAge(clans.ranking(), Freshness.LIVE, clock.instant());

        endTheDay();
        clans.housekeeping().run();
        assertAge(clans.ranking().periodAt(MONDAY), Freshness.LIVE, clock.instant());
    }

    @Test
    void aPeriodThatClosedWhileNobodyFollowedIsStaleUntilItIsFinal() {
        Leaderboard players = board().resets(DAILY).build(store);
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        endTheDay();
        players.housekeeping().run();

        clansOf(players).refreshEvery(Duration.ofMillis(10)).build(store);
        Await.until("the teams follow", () -> clans.ranking().top(1).freshness() == Freshness.LIVE);

        assertAge(clans.ranking().periodAt(MONDAY), Freshness.STALE, Instant.EPOCH);
        clans.housekeeping().run();
        assertAge(clans.ranking().periodAt(MONDAY), Freshness.LIVE, clock.instant());
    }

    private static void assertAge(Ranking teams, Freshness freshness, Instant asOf) {
        assertThat(List.of(
                        teams.top(1),
                        teams.async().page(1, 2).toCompletableFuture().join()))
                .extracting(RankPage::freshness, RankPage::asOf)
                .containsOnly(tuple(freshness, asOf));
    }

    @Test
    void theTeamsFollowInTheBackgroundAndAnotherHandleCanWaitForThat() {
        Leaderboard players = board().build(store);
        Teams clans = clansOf(players).refreshEvery(Duration.ofMillis(10)).build(store);
        play(players, clans);
        Await.until("the teams follow", () -> rows(clans.ranking()).equals(List.of("red=30", "blue=25")));

        LeaderboardStore other =
                kind == StoreKind.MEMORY ? store : connect(RedisServer.shared().uri(), prefix);
        Leaderboard elsewhere = board().build(other);
        Teams waiting = clansOf(elsewhere).build(other);
        elsewhere.submit("cyd", 10);
        assertThat(refreshed(waiting)).containsExactly("blue=35", "red=30");
    }
}
