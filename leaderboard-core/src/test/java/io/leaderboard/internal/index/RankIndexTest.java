package io.leaderboard.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.Scan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankIndexTest {
    private static final long NOW = 1_750_000_000_000_000_000L;
    private static final ScoreCodec PLAIN = ScoreCodec.of(ScoreEncoding.EXACT, List.of(SortOrder.HIGHEST_FIRST));

    /** With one score and one time, the ids alone decide, also between the branches. */
    @ParameterizedTest
    @CsvSource({
        "1, EXACT, HIGHEST_FIRST, 1, 5000, 1000",
        "2, EXACT, LOWEST_FIRST, 3, 6, 3",
        "3, EXACT, HIGHEST_FIRST, 1, 1, 1",
        "4, PACKED, HIGHEST_FIRST, 1, 40, 2",
        "5, PACKED, LOWEST_FIRST, 1, 5000, 1000"
    })
    void agreesWithASortedListWhileItGrowsAndShrinks(
            int seed, ScoreEncoding encoding, SortOrder order, int columns, int scores, int times) {
        ScoreCodec codec = ScoreCodec.of(encoding, Collections.nCopies(columns, order));
        Random random = new Random(seed);
        RankIndex index = new RankIndex(codec, true);
        List<Position> sorted = new ArrayList<>();
        Map<String, Position> byId = new HashMap<>();
        for (int removals : new int[] {10, 50, 100, 20}) {
            for (int step = 0; step < 30_000; step++) {
                int number = random.nextInt(9_000);
                String id = number + "é".repeat(number % 7 == 0 ? number % 126 : 0);
                Position old = byId.remove(id);
                int left = old == null ? RankIndex.UNCHANGED : Collections.binarySearch(sorted, old, codec);
                if (old != null) {
                    sorted.remove(left);
                }
                if (random.nextInt(100) < removals) {
                    assertThat(index.remove(id.getBytes(UTF_8))).isEqualTo(left);
                    continue;
                }
                long[] score =
                        random.longs(columns, -scores / 2, scores - scores / 2).toArray();
                Position position = new Position(
                        codec.place(score, NOW + random.nextInt(times) * 1_000_000_000L, id.getBytes(UTF_8))
                                .bytes(),
                        random.nextBoolean(),
                        random.nextInt(50) == 0 ? "text " + step : "");
                int entered = -Collections.binarySearch(sorted, position, codec) - 1;
                sorted.add(entered, position);
                byId.put(id, position);
                boolean same = old != null
                        && codec.compare(old, position) == 0
                        && old.metadata().equals(position.metadata());
                assertThat(index.put(position)).isEqualTo(same ? RankIndex.UNCHANGED : Math.min(left, entered));
            }
            check(index, sorted, codec);
        }
    }

    private static void check(RankIndex index, List<Position> sorted, ScoreCodec codec) {
        assertThat(shown(index.range(0, index.size()))).isEqualTo(shown(sorted));
        int better = -1;
        for (int i = 0; i < sorted.size(); i++) {
            Position position = sorted.get(i);
            if (i == 0 || codec.compareScores(sorted.get(i - 1), position) != 0) {
                assertThat(index.findScore(++better).bytes()).isEqualTo(position.bytes());
                assertThat(index.countAhead(codec.startOf(codec.score(position)), false))
                        .isEqualTo(i);
            }
            assertThat(index.findRanked(codec.memberBytes(position)).ahead()).isEqualTo(i);
            assertThat(index.countAhead(position, false)).isEqualTo(i);
            assertThat(index.countAhead(position, true)).isEqualTo(i + 1);
            assertThat(index.countBetterScores(position)).isEqualTo(better);
        }
        assertThat(index.findScore(better + 1L)).isNull();
        assertThat(index.find("stranger".getBytes(UTF_8))).isNull();
    }

    @Test
    void aScanMeetsEveryMemberThatStaysOnceWhileOthersComeAndGo() {
        RankIndex index = new RankIndex(PLAIN, false);
        IntStream.range(0, 3_000).forEach(i -> index.put(member(i, i)));
        Set<String> met = new HashSet<>();
        Scan step = Scan.EMPTY;
        int steps = 0;
        do {
            step = index.scan(step.cursor(), 100);
            step.positions()
                    .forEach(position ->
                            assertThat(met.add(PLAIN.member(position))).isTrue());
            for (int i = 10_000; i < 14_000; i++) {
                assertThat(steps % 2 == 0 ? index.put(member(i, i)) : index.remove(id(i)))
                        .isNotEqualTo(RankIndex.UNCHANGED);
            }
            steps++;
        } while (!step.isLast());

        assertThat(steps).isGreaterThan(20);
        assertThat(IntStream.range(0, 3_000)).allMatch(i -> met.contains(new String(id(i), UTF_8)));
    }

    @Test
    void memoryFollowsTheMembersThroughChurnAndRemovals() {
        int size = 50_000;
        Random random = new Random(1);
        RankIndex index = new RankIndex(PLAIN, false);
        int[] present = IntStream.range(0, size).toArray();
        IntStream.of(present).forEach(i -> index.put(member(i, random.nextInt(100_000))));
        assertThat(index.bytes() / size).isLessThanOrEqualTo(70);

        for (int next = size; next < 10 * size; next++) {
            int place = random.nextInt(size);
            index.remove(id(present[place]));
            present[place] = next;
            index.put(member(next, next + random.nextInt(100_000)));
        }
        assertThat(index.bytes() / size).isLessThanOrEqualTo(80);

        IntStream.of(present).skip(size / 5).forEach(i -> index.remove(id(i)));
        assertThat(index.size()).isEqualTo(size / 5);
        assertThat(index.bytes() / index.size()).isLessThanOrEqualTo(90);
    }

    private static Position member(int number, long score) {
        return PLAIN.place(new long[] {score}, NOW, id(number));
    }

    private static byte[] id(int number) {
        return ("user:" + (10_000_000 + number)).getBytes(UTF_8);
    }

    private static List<String> shown(List<Position> positions) {
        return positions.stream()
                .map(position ->
                        HexFormat.of().formatHex(position.bytes()) + position.onlyZeros() + position.metadata())
                .toList();
    }
}
