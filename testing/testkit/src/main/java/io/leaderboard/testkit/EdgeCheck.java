package io.leaderboard.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Degradation;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Holds every read of a quiet ranking with an exact top against the whole list, whose end it may only estimate. */
public final class EdgeCheck {
    private static final Set<Degradation> CAPPED = Set.of(Degradation.DEPTH_CAPPED);

    private final Ranking ranking;
    private final List<Row> rows;
    private final Random random;
    private final int depth;

    /** Follows the cursors from the top to learn how many members are exact. */
    public EdgeCheck(Ranking ranking, List<Row> rows, Random random) {
        this.ranking = ranking;
        this.rows = rows;
        this.random = random;
        int size = 1 + random.nextInt(5) + rows.size() / 40;
        RankPage page = ranking.top(size);
        List<Row> exact = new ArrayList<>(Row.of(page.entries()));
        while (page.next().isPresent()) {
            assertThat(page.degradations()).as("a page with a next cursor").isEmpty();
            page = ranking.page(page.next().get(), size);
            exact.addAll(Row.of(page.entries()));
        }
        depth = exact.size();
        assertThat(exact).as("the exact members").isEqualTo(rows.subList(0, depth));
        assertThat(page.degradations()).as("the last page").isEqualTo(depth < rows.size() ? CAPPED : Set.of());
    }

    /** Returns how many members have exact pages. */
    public int depth() {
        return depth;
    }

    public void run(int rounds) {
        assertThat(ranking.size()).as("size").isEqualTo(rows.size());
        assertThat(ranking.stream().limit(depth).map(Row::of))
                .as("stream")
                .containsExactlyElementsOf(rows.subList(0, depth));
        if (depth < rows.size()) {
            assertThatThrownBy(() -> ranking.stream().count()).hasMessageContaining("exactTop");
        }
        for (int round = 0; round < rounds && !rows.isEmpty(); round++) {
            int size = 1 + random.nextInt(20);
            int number = 1 + anyIndex() / size;
            check("page(" + number + ", " + size + ")", ranking.page(number, size), (number - 1) * size, number * size);
            oneMember(anyIndex());
            byScore(anyIndex());
        }
    }

    private void oneMember(int index) {
        Row row = rows.get(index);
        for (RankEntry entry : List.of(
                ranking.entry(row.member()).orElseThrow(),
                ranking.entries(List.of(row.member())).get(0),
                ranking.page(1, 3, row.member()).ownEntry().orElseThrow())) {
            row.assertEstimatedBy(entry);
            if (row.rank() > depth + 1 || (row.rank() == index + 1 && index > depth)) {
                assertThat(entry.rankMargin())
                        .as("margin of %s past %d", entry, depth)
                        .isPositive();
            }
        }
        if (index < depth) {
            assertThat(ranking.entries(List.of(row.member())).get(0).rankMargin())
                    .as("margin of %s", row)
                    .isZero();
        }
        assertThat(ranking.percentile(row.member()).orElseThrow()).isBetween(0.0, 100.0);

        int above = random.nextInt(5);
        int below = random.nextInt(5);
        int from = index < depth ? Math.max(0, Math.min(index - above, rows.size() - above - below - 1)) : index;
        check(
                "around(" + row.member() + ", " + above + ", " + below + ")",
                ranking.around(row.member(), above, below),
                from,
                from + above + below + 1);
    }

    /** A range that ends just ahead of the edge may or may not be known to end there. */
    private void byScore(int index) {
        BigDecimal score = rows.get(index).score().get(0);
        int[] tied = IntStream.range(0, rows.size())
                .filter(i -> rows.get(i).score().get(0).compareTo(score) == 0)
                .toArray();
        int end = tied[0] + tied.length;
        RankPage page = ranking.rangeByScore(score, score, 10_000);
        assertThat(Row.of(page.entries())).as("rangeByScore(%s)", score).isEqualTo(exactRows(tied[0], end));
        if (end < depth) {
            assertThat(page.degradations()).isEmpty();
            assertThat(ranking.countByScore(score, score)).isEqualTo(tied.length);
        } else if (end > depth) {
            assertThat(page.degradations()).isEqualTo(CAPPED);
            assertThatThrownBy(() -> ranking.countByScore(score, score)).hasMessageContaining("exactTop");
        }
    }

    private void check(String call, RankPage page, int from, int to) {
        assertThat(Row.of(page.entries())).as(call).isEqualTo(exactRows(from, to));
        assertThat(page.total()).as("%s.total", call).isEqualTo(rows.size());
        assertThat(page.degradations()).as(call).isEqualTo(Math.min(to, rows.size()) > depth ? CAPPED : Set.of());
        page.previous()
                .ifPresent(cursor -> assertThat(Row.of(ranking.page(cursor, 7).entries()))
                        .as("%s.previous", call)
                        .isEqualTo(exactRows(Math.max(0, from - 7), from)));
    }

    private List<Row> exactRows(int from, int to) {
        return rows.subList(Math.min(from, depth), Math.min(to, depth));
    }

    /** Half of the indexes are near the edge. */
    private int anyIndex() {
        int index = random.nextBoolean()
                ? depth - 5 + random.nextInt(10)
                : random.nextInt(random.nextBoolean() ? depth + 1 : rows.size());
        return Math.max(0, Math.min(rows.size() - 1, index));
    }
}
