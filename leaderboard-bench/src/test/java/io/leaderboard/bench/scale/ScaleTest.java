package io.leaderboard.bench.scale;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.leaderboard.ScoreEncoding;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScaleTest {
    @Test
    void theMixHasItsShares() {
        SplittableRandom random = new SplittableRandom(1);
        Map<Kind, Long> kinds = Stream.generate(() -> Mix.MIXED.choose(random))
                .limit(100_000)
                .collect(groupingBy(identity(), counting()));

        assertThat(kinds.get(Kind.OWN_RANK)).isCloseTo(3_000, withinPercentage(6));
        assertThat(kinds.get(Kind.WRITE)).isCloseTo(2_000, withinPercentage(6));
    }

    @Test
    void theSearchClosesInFromEitherSide() {
        assertThat(Limit.search(100, rate -> rate <= 530)).isEqualTo(new Limit(500, 550));
        assertThat(Limit.search(800, rate -> rate <= 310)).isEqualTo(new Limit(300, 325));
    }

    @Test
    void theSearchClaimsNoBoundThatItDidNotSee() {
        assertThat(Limit.search(100, rate -> true)).isEqualTo(new Limit(12_800, null));
        assertThat(Limit.search(100, rate -> false)).isEqualTo(new Limit(null, 1));
    }

    @Test
    void scriptCallsAreHeldAgainstTheGoal() {
        assertThat(ScriptCalls.of("load", new Probe.Scripts(100, 50_000, new long[] {4_999, 7_500, 5_000})))
                .isEqualTo(new ScriptCalls("load", 100, 0.5, 2, 7.5));
    }

    @Test
    void theProbeSeesScriptsAndNoOtherCommand() {
        try (RedisServer server = RedisServer.start();
                Probe probe = new Probe(server.uri())) {
            server.cli("EVAL", "return 0", "0");
            probe.watchScripts(0);
            server.cli("EVAL", "return redis.call('PING')", "0");
            server.cli("EVALSHA", server.cli("SCRIPT", "LOAD", "return 1"), "0");

            Probe.Scripts scripts = probe.takeScripts();
            assertThat(scripts.calls()).isEqualTo(2);
            assertThat(scripts.slowMicros()).hasSize(2);
        }
    }

    @Test
    void aSizeThatDoesNotFitIsRefused() {
        Plan plan = new Plan(
                List.of(Store.MEMORY),
                List.of(),
                List.of(1_000, 50_000_000),
                10_000_000,
                ScoreEncoding.EXACT,
                10,
                false,
                100,
                1);

        plan.checkFits(16L << 30, 8L << 30);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> plan.checkFits(16L << 30, 2L << 30))
                .withMessage("10,000,000 members need about 3.73 GiB, but the heap has 2; lower --sizes");
    }
}
