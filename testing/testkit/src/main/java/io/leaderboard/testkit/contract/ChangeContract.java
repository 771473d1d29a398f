package io.leaderboard.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.write.Preview;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.value.MemberHash;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The changes of settings that happen in place. */
abstract class ChangeContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Duration DAY = Duration.ofDays(1);

    ChangeContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void anExactTopIsSwitchedOnResizedSplitAndSwitchedOff() {
        assumeTrue(isExact());
        LeaderboardBuilder definition = define();
        Leaderboard board = filled(definition, 3_000);
        Leaderboard other = definition.build(store());

        BoardChange.of(board)
                .exactTop(20)
                .onProgress(progress -> other.submit("m3000", 0))
                .run();
        assertThat(exactDepth(other)).isBetween(20, 100);
        RankEntry deep = entry(other, "m2000");
        assertThat(Math.abs(deep.rank() - 2_000)).isLessThanOrEqualTo(deep.rankMargin());

        BoardChange.of(board).exactTop(500).run();
        assertThat(exactDepth(other)).isBetween(500, 800);
        BoardChange.of(board).shards(2).run();
        assertThat(exactDepth(other)).isBetween(500, 1_200);

        BoardChange.of(board).noExactTop().run();
        assertThat(members(other))
                .isEqualTo(
                        IntStream.rangeClosed(1, 3_000).mapToObj(i -> "m" + i).toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aChangeGoesOnPastAShardThatAHandleWithEarlierSettingsHasBegunToMake(boolean splits) {
        assumeTrue(isExact());
        Leaderboard board = build(define().shards(2));
        board.partition("hall").submit("ann", 1);
        board.partition("room").submit("bob", 2);
        Board stored = BoardHandle.behind(board).board();
        List<Shard> earlier = ShardSet.of(stored, "room").shards().list();
        Shard absent = earlier.get(1 - MemberHash.shardOf("bob".getBytes(UTF_8), 2));
        AtomicBoolean begun = new AtomicBoolean();

        (splits ? BoardChange.of(board).shards(4) : BoardChange.of(board).exactTop(5))
                .onProgress(progress -> {
                    if (!begun.getAndSet(true)) {
                        stored.backend().admin().prepare(absent, "token").join();
                    }
                })
                .run();

        assertThat(begun).isTrue();
        assertThat(stored.definition().shards()).isEqualTo(splits ? 4 : 2);
        assertThat(stored.definition().exactTop()).isEqualTo(splits ? 0 : 5);
        assertThat(scores(board.partition("room"))).containsExactly("bob=2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void switchingAnExactTopIsFinishedOrCalledOffAfterADeath(boolean on) {
        assumeTrue(isExact());
        cutAtEachStep(
                () -> on ? define() : define().exactTop(3),
                board -> board.submitAll(IntStream.rangeClosed(1, 200)
                        .mapToObj(i -> Submission.of("m" + i, -i))
                        .toList()),
                board -> (on
                                ? BoardChange.of(board).exactTop(3)
                                : BoardChange.of(board).noExactTop())
                        .run(),
                board -> {
                    board.submit("m200", 1_000);
                    board.housekeeping().run();
                    assertThat(members(board.top(3))).containsExactly("m200", "m1", "m2");
                    assertThat(exactDepth(board) < 200)
                            .isEqualTo(BoardHandle.behind(board)
                                            .board()
                                            .definition()
                                            .exactTop()
                                    > 0);
                    assertThat(board.size()).isEqualTo(200);
                });
    }

    @Test
    void metadataIsSwitchedOnWithoutTouchingArchivedPeriods() {
        MemoryArchive archive = new MemoryArchive();
        LeaderboardBuilder definition =
                define().resets(DAILY).retention(DAY.multipliedBy(2)).archive(Tier.of(archive));
        Leaderboard board = build(definition);
        Leaderboard other = definition.build(store());
        board.submit("ann", 1);
        clock.advance(DAY);
        board.submit("bob", 1);
        board.housekeeping().run();
        List<Manifest> before = archive.all();

        BoardChange.of(board).keepMetadata().run();

        other.submit(Submission.of("cy", 2).metadata("red"));
        clock.advance(DAY.multipliedBy(5));
        board.housekeeping().run();
        board.history().restore(NOW, DAY);
        assertThat(archive.all()).hasSize(2).containsAll(before).hasSameSizeAs(board.periods());
        assertThat(scores(board.periodAt(NOW))).containsExactly("ann=1");
        assertThat(board.periodAt(NOW.plus(DAY)).stream().map(RankEntry::metadata))
                .containsExactly(Optional.of("red"), Optional.empty());
    }

    @Test
    void aLimitOfAttemptsHoldsAtOnceForAHandleThatHasNotHeardOfIt() {
        LeaderboardBuilder definition = define();
        Leaderboard board = build(definition);
        Leaderboard other = definition.build(store());

        BoardChange.of(board).maxAttempts(1, DAILY).run();
        other.submit("ann", 1);
        assertThat(other.submit("ann", 1).rejection()).contains(Rejection.NO_ATTEMPTS_LEFT);

        BoardChange.of(board).maxAttempts(3, DAILY).run();
        assertThat(other.attemptsLeft("ann")).isEqualTo(2);
        BoardChange.of(board).maxAttempts(3, Reset.never()).run();
        assertThat(other.attemptsLeft("ann")).isEqualTo(3);
        assertThat(DailyBoards.stored(board)).containsExactly("all");
    }

    @Test
    void aNewResetStartsEmptyAndANewTotalWithTheNextPeriod() {
        assumeTrue(isExact());
        Reset.Seasons season = Reset.season("S1", NOW.minus(DAY), NOW.plus(DAY.multipliedBy(9)));
        LeaderboardBuilder definition = define().aggregation(Aggregation.BEST).resets(DAILY);
        Leaderboard board = build(definition);
        Leaderboard other = definition.build(store());
        Leaderboard reader = definition.build(store());
        other.submit("ann", 50);
        BoardChange change = BoardChange.of(board).addReset(season).addTotal(Reset.never());

        change.run();
        change.run();

        other.submit("ann", 20);
        clock.advance(DAY);
        other.submit("ann", 7);
        assertThat(scores(reader.view(season))).containsExactly("ann=20");
        assertThat(scores(reader.view(Reset.never()))).containsExactly("ann=7");
        build(define(board.name())
                .aggregation(Aggregation.BEST)
                .resets(DAILY, season)
                .totals(Reset.never()));
    }

    @Test
    void anOpenSeasonEndsLaterOrEarlier() {
        LeaderboardBuilder definition = define().resets(Reset.season("S1", at(0), NOW.plus(DAY))
                .then("S2", NOW.plus(DAY.multipliedBy(5)), NOW.plus(DAY.multipliedBy(9))));
        Leaderboard board = build(definition);
        Leaderboard other = definition.build(store());
        other.submit("ann", 1);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> BoardChange.of(board)
                        .seasonEnd("S1", NOW.plus(DAY.multipliedBy(6)))
                        .run())
                .withMessageContaining("conflicts with");
        BoardChange.of(board).seasonEnd("S1", NOW.plus(DAY.multipliedBy(4))).run();
        clock.advance(DAY.multipliedBy(2));
        assertThat(other.submit("ann", 1).score()).contains(Score.of(2));

        BoardChange.of(board).seasonEnd("S1", NOW.plus(DAY)).run();
        assertThat(other.submit("ann", 1).outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(definition.build(store()).periodAt(NOW).end()).isEqualTo(NOW.plus(DAY));

        board.periodAt(NOW).close();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BoardChange.of(board).seasonEnd("S1", NOW).run())
                .withMessageContaining("is closed");
    }

    @Test
    void aSeasonThatWasJustAddedOrMadeLongerTakesWrites() {
        Reset.Seasons first = Reset.season("S1", at(0), NOW.plus(DAY));
        LeaderboardBuilder definition = define("arena").resets(first);
        Leaderboard board = build(definition);
        Leaderboard direct = definition.build(store());
        Board delaying = BoardHandle.behind(definition.build(store())).board();
        clock.advance(DAY);

        BoardChange.of(board).seasonEnd("S1", NOW.plus(DAY.multipliedBy(2))).run();
        assertThat(new Preview(delaying).<Boolean>of(Submission.of("ann", 1), write -> true, rejected -> false))
                .isTrue();
        direct.submit("ann", 1);

        clock.advance(DAY);
        build(define("arena").resets(Reset.season("S2", clock.instant(), NOW.plus(DAY.multipliedBy(9)))));
        assertThat(direct.submit("ann", 5).score()).contains(Score.of(5));
    }

    @Test
    void aSeasonThatIsAddedAsItStartsMissesNoWriteToTheOtherViews() {
        Reset.Seasons first = Reset.season("S1", at(0), NOW);
        Leaderboard running = build(define("arena").resets(Reset.never(), first));
        running.partition("room").submit("ann", 1);

        Leaderboard deployed = build(define("arena").resets(Reset.never(), first.then("S2", NOW, NOW.plus(DAY))));
        running.partition("room").submit("ann", 5);

        assertThat(scores(deployed.partition("room").view(first))).containsExactly("ann=5");
    }

    private static int exactDepth(Ranking ranking) {
        return ranking.top(10_000).entries().size();
    }
}
