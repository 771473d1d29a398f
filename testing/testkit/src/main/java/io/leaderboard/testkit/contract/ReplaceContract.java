package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.RankEntry;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.testkit.Threads;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Precomputed rankings. */
abstract class ReplaceContract extends Topic {
    ReplaceContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void theOldRankingStaysUntilTheNewOneIsWhole() {
        Leaderboard board = filled(define().shards(7), 3);
        board.ban("n0");
        board.replaceWith(IntStream.range(0, 2_500).mapToObj(i -> {
            if (i == 2_400) {
                assertThat(members(board)).containsExactly("m1", "m2", "m3");
                board.ban("n1");
            }
            return Submission.of("n" + i % 2_000, 1);
        }));

        assertThat(board.size()).isEqualTo(1_998);
        assertThat(board.entries(List.of("m1", "n0", "n1"))).isEmpty();
        assertThat(board.submit("n2", 1).score()).contains(Score.of(3));
        board.replaceWith(Stream.empty());
        assertThat(board.size()).isZero();
    }

    @Test
    void readersNeverSeeTwoEditionsAtOnce() {
        Leaderboard board = build(define().shards(7));
        IntFunction<Stream<Submission>> edition =
                score -> IntStream.range(0, 40).mapToObj(i -> Submission.of("m" + i, score));
        board.replaceWith(edition.apply(0));
        AtomicBoolean done = new AtomicBoolean();
        Threads.run(3, thread -> {
            if (thread == 0) {
                try {
                    IntStream.rangeClosed(1, 60).forEach(score -> board.replaceWith(edition.apply(score)));
                } finally {
                    done.set(true);
                }
            }
            while (!done.get()) {
                List<RankEntry> entries = board.top(100).entries();
                assertThat(entries)
                        .hasSize(40)
                        .extracting(RankEntry::score)
                        .containsOnly(entries.get(0).score());
            }
        });
    }

    @Test
    void aFactorScalesEachMemberAndKeepsItsTime() {
        Leaderboard base = build(define());
        base.submitAll(List.of(event("old", 11, 0), event("new", 10, 5), event("half", 5, 9)));
        Leaderboard hot = build(define().shards(2));
        Map<String, BigDecimal> factors = Map.of("new", new BigDecimal("1.2"), "half", new BigDecimal("0.5"));
        hot.replaceWith(base, member -> factors.getOrDefault(member, BigDecimal.ONE));

        assertThat(scores(hot)).containsExactly("new=12", "old=11", "half=3");
        assertThat(entry(hot, "new").achievedAt()).isEqualTo(at(5));
        hot.replaceWith(hot, member -> BigDecimal.TEN);
        assertThat(scores(hot)).containsExactly("new=120", "old=110", "half=30");
    }

    @Test
    void aBuildThatFailsLeavesTheOldRankingAndNothingElse() {
        Leaderboard board = filled(define().shards(2), 1);
        Stream<Submission> good = IntStream.range(0, 1_500).mapToObj(i -> Submission.of("n" + i, 1));
        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() ->
                        board.replaceWith(Stream.concat(good, Stream.of(Submission.of("big", new BigDecimal("1e30"))))))
                .withMessageContainingAll("'big'", "SCORE_OUT_OF_RANGE");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> board.replaceWith(Stream.of(Submission.of("n", 1).id("e"))));

        assertThat(members(board)).containsExactly("m1");
        assertThat(BoardHandle.behind(board)
                        .shardSet()
                        .shards()
                        .inventory()
                        .join()
                        .tables())
                .containsExactly("all");
    }

    @Test
    void housekeepingAndOtherBuildersLeaveALiveBuildAlone() {
        Leaderboard board = board();
        board.replaceWith(Stream.of("ann").map(member -> {
            board.housekeeping().run();
            assertThatExceptionOfType(LeaderboardException.class)
                    .isThrownBy(() -> board.replaceWith(Stream.empty()))
                    .withMessageContaining("another replacement");
            return Submission.of(member, 1);
        }));
        assertThat(members(board)).containsExactly("ann");
    }

    @Test
    void aClosedPeriodIsNotReplaced() {
        Leaderboard board = filled(define(), 1);
        Stream<Submission> closing = Stream.of("ann").map(member -> {
            board.currentPeriod().close();
            return Submission.of(member, 1);
        });
        assertThatExceptionOfType(LeaderboardException.class).isThrownBy(() -> board.replaceWith(closing));
        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() -> board.replaceWith(Stream.empty()))
                .withMessageContaining("closed");
        assertThat(members(board)).containsExactly("m1");
    }

    @Test
    void aStreamThatOutlivesItsRankingSaysSo() {
        Leaderboard board = filled(define(), 1_001);
        Iterator<RankEntry> entries = board.stream().iterator();
        entries.next();
        board.replaceWith(Stream.of(Submission.of("ann", 0)));

        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() -> entries.forEachRemaining(entry -> {}))
                .withMessageContaining("replaced");
    }

    @Test
    void housekeepingThatLooksForDeadBuildsDoesNotFailTheNextOne() {
        LeaderboardBuilder definition = define();
        Leaderboard board = build(definition);
        Leaderboard other = definition.build(store());
        AtomicBoolean done = new AtomicBoolean();

        Threads.run(2, thread -> {
            if (thread == 0) {
                try {
                    IntStream.rangeClosed(1, 100)
                            .forEach(score -> board.replaceWith(Stream.of(Submission.of("ann", score))));
                } finally {
                    done.set(true);
                }
            }
            while (!done.get()) {
                other.housekeeping().run();
            }
        });

        assertThat(scores(board)).containsExactly("ann=100");
    }

    @Test
    void aBaseWithAnEdgeIsRefusedAndTheOldRankingStays() {
        assumeTrue(showsEdges());
        assumeTrue(isExact());
        Leaderboard base = filled(define().exactTop(5), 500);
        Leaderboard board = filled(define(), 1);

        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() -> board.replaceWith(base, member -> BigDecimal.TEN))
                .withMessageContaining("exactTop");
        assertThat(scores(board)).containsExactly("m1=1");
    }
}
