package io.leaderboard.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.Score;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An entry as plain values, to compare a board with the model. */
public record Row(String member, long rank, List<BigDecimal> score, Instant achievedAt) {
    public static Row of(RankEntry entry) {
        return new Row(entry.member(), entry.rank(), columns(entry.score()), entry.achievedAt());
    }

    public static List<Row> of(List<RankEntry> entries) {
        return entries.stream().map(Row::of).toList();
    }

    static List<BigDecimal> columns(Score score) {
        return IntStream.range(0, score.columns()).mapToObj(score::decimalValue).toList();
    }

    /** Numbers rows that are in order already. */
    public static List<Row> ranked(List<Row> ordered, RankStyle style) {
        List<Row> rows = new ArrayList<>();
        long rank = 0;
        for (int i = 0; i < ordered.size(); i++) {
            Row row = ordered.get(i);
            if (style == RankStyle.ORDINAL || i == 0 || !row.score.equals(ordered.get(i - 1).score)) {
                rank = style == RankStyle.DENSE ? rank + 1 : i + 1;
            }
            rows.add(new Row(row.member, rank, row.score, row.achievedAt));
        }
        return rows;
    }

    /** Fails unless the entry has this row's member, score and time, and this rank within its margin. */
    public void assertEstimatedBy(RankEntry entry) {
        assertThat(new Row(entry.member(), rank, columns(entry.score()), entry.achievedAt()))
                .isEqualTo(this);
        assertThat(Math.abs(entry.rank() - rank))
                .as("error of %s, which ranks %d", entry, rank)
                .isLessThanOrEqualTo(entry.rankMargin());
    }
}
