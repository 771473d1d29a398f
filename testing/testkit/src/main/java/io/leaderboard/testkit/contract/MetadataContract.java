package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.RankStyle;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The user's text beside a score. */
abstract class MetadataContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    MetadataContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void underBestEachViewHasThatOfItsOwnBestSubmission() {
        Leaderboard laps =
                build(define().keepMetadata().aggregation(Aggregation.BEST).resets(DAILY, Reset.never()));
        laps.submit(event("ann", 90, 0).metadata("red car"));
        laps.submit(Submission.of("ann", 80).metadata("blue car"));
        assertThat(laps.submit(Submission.of("ann", 70).metadata("green car")).outcome())
                .isEqualTo(Outcome.UNCHANGED);

        assertThat(entry(laps, "ann").metadata()).contains("blue car");
        assertThat(entry(laps.view(Reset.never()), "ann").metadata()).contains("red car");

        laps.submit("ann", 85);
        assertThat(entry(laps, "ann").metadata()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void everyReadHasIt(int shards) {
        Leaderboard board = build(define().keepMetadata().shards(shards).rankStyle(RankStyle.COMPETITION));
        board.submitAll(IntStream.range(0, 2_100)
                .mapToObj(i -> event("m" + i, i % 800, i).metadata(textOf("m" + i)))
                .toList());

        RankPage page = board.page(3, 10, "m5");
        List<RankEntry> read = Stream.of(
                        page.entries(),
                        page.ownEntry().stream().toList(),
                        board.page(page.next().orElseThrow(), 10).entries(),
                        board.top(2_000).entries(),
                        board.page(100, 20).entries(),
                        board.around("m9", 2, 2).entries(),
                        board.rangeByScore(5, 7, 10).entries(),
                        board.entries(List.of("m1", "m3", "nobody")),
                        board.among(List.of("m2", "nobody", "m6")).top(5).entries(),
                        List.of(entry(board, "m4")),
                        board.stream().toList())
                .flatMap(List::stream)
                .toList();

        assertThat(read)
                .hasSizeGreaterThan(4_100)
                .allMatch(entry -> entry.metadata().orElse("").equals(textOf(entry.member())));
    }

    @Test
    void itLeavesWithItsEntry() {
        Reset window = Reset.rolling(Duration.ofHours(2), Duration.ofHours(1));
        Leaderboard rolling = build(define().keepMetadata().resets(window));
        Leaderboard capped = build(define().keepMetadata().keepBest(2));
        Stream.of("ann", "bob")
                .forEach(member -> rolling.submit(Submission.of(member, 5).metadata("old")));
        Stream.of("ann", "bob", "cy")
                .forEach(member ->
                        capped.submit(Submission.of(member, member.charAt(0)).metadata("old")));
        capped.remove("bob");
        clock.advance(Duration.ofHours(1));
        rolling.submit("bob", 1);
        clock.advance(Duration.ofHours(1));

        rolling.submit("ann", 1);
        Stream.of("ann", "bob").forEach(member -> capped.submit(member, 500));

        assertThat(entry(rolling, "ann").metadata()).isEmpty();
        assertThat(entry(rolling, "bob").metadata()).contains("old");
        assertThat(capped.stream())
                .hasSize(2)
                .allMatch(entry -> entry.metadata().isEmpty());
    }

    @Test
    void copiesAndReplacementsCarryIt() {
        Leaderboard source = build(isExact() ? define().keepMetadata().exactTop(5) : define().keepMetadata());
        source.submitAll(IntStream.range(0, 800)
                .mapToObj(i -> event("m" + i, i, 0).metadata(textOf("m" + i)))
                .toList());
        Leaderboard copy = build(define().keepMetadata().shards(3));
        Leaderboard scaled = build(define().keepMetadata());

        BoardCopy.from(source).to(copy).run();
        scaled.replaceWith(copy, member -> BigDecimal.ONE);

        assertThat(scaled.stream())
                .hasSize(800)
                .allMatch(entry -> entry.metadata().orElse("").equals(textOf(entry.member())));
        assertThat(BoardCopy.from(source).to(copy).verify()).isEmpty();
        assertThat(copy.submit(Submission.of("m7", 0).metadata("other")).outcome())
                .isEqualTo(Outcome.APPLIED);
        assertThat(BoardCopy.from(source).to(copy).verify()).containsExactly("'m7' has other metadata in the target");
    }

    @Test
    void whatCannotBeKeptIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Submission.of("ann", 1).metadata("é".repeat(1_025)))
                .withMessageContaining("2048 bytes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> board().submit(Submission.of("ann", 1).metadata("car")))
                .withMessageContaining("keepMetadata");
    }

    /** A third of the members have none, and one has the most that fits. */
    private static String textOf(String member) {
        int number = Integer.parseInt(member.substring(1));
        return number == 4 ? "é".repeat(1_024) : number % 3 == 0 ? "" : "\0 \"😀\" " + member;
    }

    @Test
    void aSecondCopyTakesAwayMetadataThatTheSourceNoLongerHas() {
        Leaderboard source = build(define().keepMetadata());
        Leaderboard target = build(define().keepMetadata());
        source.submit(Submission.of("ann", 1).metadata("old"));
        BoardCopy.from(source).to(target).run();
        source.remove("ann");
        source.submit("ann", 1);
        BoardCopy.from(source).to(target).run();

        assertThat(entry(target, "ann").metadata()).isEmpty();
    }

    @Test
    void writesKeepTheirOrderWhileAHandleLearnsThatItIsKept() {
        LeaderboardBuilder definition = define().aggregation(Aggregation.LATEST);
        Leaderboard board = build(definition);
        BoardChange.of(definition.build(store())).keepMetadata().run();

        CompletionStage<SubmitResult> first =
                board.async().submit(Submission.of("ann", 1).metadata("car"));
        board.submit("ann", 2);

        assertThat(first.toCompletableFuture().join().previousScore()).isEmpty();
        assertThat(scores(board)).containsExactly("ann=2");
        assertThat(entry(board, "ann").metadata()).contains("car");
    }

    @Test
    void aBatchWithMetadataThatCannotBeKeptWritesNothing() {
        Leaderboard board = board();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> board.submitAll(
                        List.of(Submission.of("ann", 1), Submission.of("bob", 1).metadata("car"))))
                .withMessageContainingAll("'bob'", "keepMetadata");
        assertThat(board.size()).isZero();
    }
}
