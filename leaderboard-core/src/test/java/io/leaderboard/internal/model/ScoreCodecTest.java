package io.leaderboard.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.internal.value.Nanos;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoreCodecTest {
    private static final long START = Nanos.of(Instant.parse("2026-01-01T00:00:00Z"));

    private record Row(long score, long nanos, String member) {
        Position in(ScoreCodec codec) {
            return codec.place(new long[] {score}, nanos, member.getBytes(UTF_8));
        }
    }

    @ParameterizedTest
    @CsvSource({"EXACT, HIGHEST_FIRST", "EXACT, LOWEST_FIRST", "PACKED, HIGHEST_FIRST", "PACKED, LOWEST_FIRST"})
    void positionsSortByScoreThenTimeAndGiveBackWhatWentIn(ScoreEncoding encoding, SortOrder order) {
        ScoreCodec codec = ScoreCodec.of(encoding, List.of(order));
        Random random = new Random(1);
        List<Row> rows = IntStream.range(0, 500)
                .mapToObj(i -> new Row(random.nextInt(41) - 20, START + i * 7 % 500 * 1_000_000_000L, "王" + i))
                .toList();
        Comparator<Row> byScore = Comparator.comparingLong(Row::score);
        Comparator<Row> expected =
                (order == SortOrder.HIGHEST_FIRST ? byScore.reversed() : byScore).thenComparingLong(Row::nanos);

        assertThat(rows.stream()
                        .map(row -> row.in(codec))
                        .sorted(codec)
                        .map(position -> codec.member(position) + " " + codec.score(position)[0]))
                .containsExactlyElementsOf(rows.stream()
                        .sorted(expected)
                        .map(row -> row.member() + " " + row.score())
                        .toList());
    }

    @Test
    void onlyExactHoldsEveryLong() {
        List<SortOrder> order = List.of(SortOrder.HIGHEST_FIRST);
        ScoreCodec exact = ScoreCodec.of(ScoreEncoding.EXACT, order);

        for (long score : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
            assertThat(exact.score(new Row(score, START, "ann").in(exact))).containsExactly(score);
            assertThat(ScoreCodec.of(ScoreEncoding.PACKED, order).holds(new long[] {score}))
                    .isFalse();
        }
    }
}
