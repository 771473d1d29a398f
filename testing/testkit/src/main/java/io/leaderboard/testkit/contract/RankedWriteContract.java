package io.leaderboard.testkit.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.RankedResult;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rank that comes with a write. */
abstract class RankedWriteContract extends Topic {
    RankedWriteContract(StoreContract contract) {
        super(contract);
    }

    private static List<String> overtaken(RankedResult ranked) {
        return ranked.overtaken().stream().map(RankEntry::member).toList();
    }

    @Test
    void aClimbTellsBothRanksTheBestTenItHasPassedAndTheNextToBeat() {
        Leaderboard board = filled(define().shards(3), 30);

        RankedResult ranked = board.submitAndRank(Submission.of("m25", 21));

        assertThat(ranked.result().outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(ranked.previousRank()).hasValue(25);
        assertThat(ranked.entry()).contains(entry(board, "m25"));
        assertThat(ranked.entry().orElseThrow().rank()).isEqualTo(5);
        assertThat(overtaken(ranked)).hasSize(10).startsWith("m5").endsWith("m14");
        assertThat(ranked.ahead()).contains(entry(board, "m4"));
    }

    @ParameterizedTest
    @EnumSource(RankStyle.class)
    void theResultAgreesWithTheRankingBeforeAndAfter(RankStyle style) {
        Leaderboard board = build(define().rankStyle(style).shards(style == RankStyle.DENSE ? 1 : 3));
        Random random = new Random(7);
        for (int i = 0; i < 70; i++) {
            String member = "m" + random.nextInt(14);
            Map<String, Long> before = board.stream().collect(Collectors.toMap(RankEntry::member, RankEntry::rank));
            Submission submission = event(member, random.nextInt(7) - 2, random.nextInt(1_000));

            RankedResult ranked = i % 2 == 0
                    ? board.submitAndRank(submission)
                    : board.async()
                            .submitAndRank(submission)
                            .toCompletableFuture()
                            .join();

            List<RankEntry> after = board.stream().toList();
            RankEntry own = entry(board, member);
            long was = before.getOrDefault(member, Long.MAX_VALUE);
            assertThat(ranked.previousRank().orElse(Long.MAX_VALUE))
                    .as("%s", submission)
                    .isEqualTo(was);
            assertThat(ranked.entry()).contains(own);
            assertThat(ranked.overtaken())
                    .isEqualTo(after.stream()
                            .filter(other ->
                                    other.rank() > own.rank() && requireNonNull(before.get(other.member())) <= was)
                            .limit(10)
                            .toList());
            assertThat(ranked.ahead())
                    .isEqualTo(after.stream()
                            .filter(other -> other.rank() < own.rank())
                            .reduce((first, last) -> last));
        }
    }

    @Test
    void aWriteThatChangesNothingPassesNobody() {
        Leaderboard board = filled(define().aggregation(Aggregation.BEST), 3);
        board.ban("eve");

        RankedResult worse = board.submitAndRank(Submission.of("m2", 1));
        RankedResult early = board.submitAndRank(Submission.of("m2", 9).at(NOW.plus(Duration.ofDays(9))));
        RankedResult banned = board.submitAndRank(Submission.of("eve", 9));

        for (RankedResult ranked : List.of(worse, early)) {
            assertThat(ranked.previousRank()).hasValue(2);
            assertThat(ranked.overtaken()).isEmpty();
            assertThat(ranked.ahead()).contains(entry(board, "m1"));
        }
        assertThat(banned.result().rejection()).contains(Rejection.BANNED);
        assertThat(banned.entry()).isEmpty();
        assertThat(banned.previousRank()).isEmpty();
    }

    @Test
    void theRanksAreThoseOfTheSubmissionsOwnPeriodAndPartition() {
        Leaderboard board = filled(define().resets(Reset.daily(ZoneOffset.UTC)), 3);
        board.submit("today", 50);

        assertThat(overtaken(board.submitAndRank(event("m3", 9, 1)))).containsExactly("m1", "m2");
        assertThat(board.partition("room")
                        .submitAndRank(Submission.of("ann", 1))
                        .entry()
                        .orElseThrow()
                        .rank())
                .isOne();
    }

    @Test
    void aMemberPastTheCapHasNoRank() {
        Leaderboard board =
                filled(define().aggregation(Aggregation.BEST).keepBest(3).shards(4), 8);

        RankedResult low = board.submitAndRank(Submission.of("m4", 6));
        RankedResult high = board.submitAndRank(Submission.of("m4", 7));

        assertThat(low.entry()).isEmpty();
        assertThat(high.previousRank()).isEmpty();
        assertThat(high.entry().orElseThrow().rank()).isEqualTo(3);
    }

    @Test
    void aMemberPastTheCapHasNoRankEvenIfItTiesWithTheLast() {
        Leaderboard board =
                build(define().rankStyle(RankStyle.COMPETITION).keepBest(3).shards(4));
        List<String> members = List.of("m1", "m2", "m3", "m4");
        members.forEach(member -> board.submit(member, 5));
        String hidden = members.stream()
                .filter(member -> board.entry(member).isEmpty())
                .findAny()
                .orElseThrow();

        RankedResult ranked = board.submitAndRank(Submission.of(hidden, 1));

        assertThat(ranked.entry().orElseThrow().score().longValue()).isEqualTo(6);
        assertThat(ranked.previousRank()).isEmpty();
    }

    @Test
    void aClimbFromPastTheEdgeHasExactNeighbours() {
        assumeTrue(isExact());
        Leaderboard board = filled(define().exactTop(20), 600);

        RankedResult ranked = board.submitAndRank(Submission.of("m590", 588));

        assertThat(ranked.previousRank().orElseThrow()).isBetween(21L, 600L);
        assertThat(overtaken(ranked)).startsWith("m3").hasSize(10);
        assertThat(board.submitAndRank(Submission.of("m599", 5)).entry()).isPresent();
    }

    @Test
    void aLateSubmissionIsRejectedWhereverItsPeriodHasGone() {
        Reset daily = Reset.daily(ZoneOffset.UTC);
        Leaderboard purged =
                filled(define().resets(daily).closeAfter(Duration.ofDays(1)).retention(Duration.ofDays(2)), 3);
        Leaderboard archived = filled(
                define().resets(daily)
                        .closeAfter(Duration.ofDays(1))
                        .retention(Duration.ofDays(2))
                        .archive(Tier.of(new MemoryArchive())),
                3);
        clock.advance(Duration.ofDays(5));

        for (Leaderboard board : List.of(purged, archived)) {
            board.housekeeping().run();
            RankedResult late = board.submitAndRank(event("m2", 9, 1));
            assertThat(late.result().rejection()).contains(Rejection.PERIOD_CLOSED);
            assertThat(late.overtaken()).isEmpty();
        }
    }

    @Test
    void betweenSeasonsTheRanksAreThoseOfTheNextView() {
        Reset over = Reset.season("S1", NOW.minus(Duration.ofDays(9)), NOW.minus(Duration.ofDays(8)));

        assertThat(overtaken(filled(define().resets(over, Reset.never()), 3).submitAndRank(Submission.of("m3", 9))))
                .containsExactly("m1", "m2");
        assertThat(build(define().resets(over))
                        .submitAndRank(Submission.of("ann", 1))
                        .result()
                        .rejection())
                .contains(Rejection.OUTSIDE_PERIODS);
    }

    @Test
    void aWriteTellsOnlyWhomItHasPassedEvenIfTheNextOneComesBeforeItsRead() {
        LeaderboardBuilder definition = define();
        Leaderboard board = filled(definition, 9);
        AtomicBoolean isArmed = new AtomicBoolean();
        Leaderboard slow = definition.build(new InterceptedStore(store(), (operation, arguments, start) -> {
            if (!operation.getName().equals("apply") || !isArmed.getAndSet(false)) {
                return start.get();
            }
            return start.get()
                    .thenCompose(
                            acks -> board.async().submit(Submission.of("m9", 4)).thenApply(next -> acks));
        }));
        isArmed.set(true);

        RankedResult first = slow.submitAndRank(Submission.of("m9", 3));

        assertThat(score(board, "m9")).isEqualTo(8);
        assertThat(overtaken(first)).containsExactly("m7", "m8");
        assertThat(first.previousRank()).hasValue(9);
    }

    @Test
    void anEstimatedRankDoesNotGetWorseByAClimb() {
        assumeTrue(isExact());
        Leaderboard board = filled(define().exactTop(20).shards(2), 600);

        for (int i = 15; i < 600; i += 13) {
            RankedResult ranked = board.submitAndRank(Submission.of("m" + i, 2));
            assertThat(ranked.previousRank().orElseThrow())
                    .as("m%d", i)
                    .isGreaterThanOrEqualTo(ranked.entry().orElseThrow().rank());
        }
    }
}
