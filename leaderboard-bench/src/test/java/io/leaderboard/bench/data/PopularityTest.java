package io.leaderboard.bench.data;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PopularityTest {
    @Test
    void zipfPicksTheKthMemberInProportionToOneOverK() {
        SplittableRandom random = new SplittableRandom(1);
        Map<String, Long> picks = Stream.generate(() -> Popularity.ZIPF.pick(random, 4))
                .limit(100_000)
                .collect(groupingBy(identity(), counting()));

        assertThat(picks).hasSize(4);
        for (int k = 1; k <= 4; k++) {
            assertThat(picks.get(Members.id(k - 1))).isCloseTo(48_000L / k, withinPercentage(3));
        }
    }
}
