package io.leaderboard.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardChange;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.cache.SnapshotCache;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineTest {
    private final LeaderboardStore store = InMemoryStore.create();
    private final Leaderboard hot = Leaderboard.builder("hot").decimals(1).build(store);
    private final Leaderboard gifts = Leaderboard.builder("gifts").build(store);
    private final List<Drop> drops = new CopyOnWriteArrayList<>();
    private final PipelineBuilder builder = Pipeline.builder(hot, gifts).listener(new PipelineListener() {
        @Override
        public void onDrop(Drop drop) {
            drops.add(drop);
        }
    });

    static Map<String, String> scores(Ranking board) {
        return board.stream()
                .collect(Collectors.toMap(
                        RankEntry::member, entry -> entry.score().toString()));
    }

    @Test
    void rulesScoreOnBoardsAndPartitionsAndRefundsTakeBack() {
        Pipeline pipeline = builder.rules("""
                hot = LIKE × 2 + FAVOURITE * 3 + DIAMOND * 0.1
                gifts[room] = DIAMOND - REFUND
                gifts for actor = DIAMOND - REFUND
                ignore VIEW
                """).build();

        pipeline.submitAll(List.of(
                Action.of("LIKE", "ann"),
                Action.of("FAVOURITE", "ann"),
                Action.of("VIEW", "ann"),
                Action.of("DIAMOND", "ann").actor("bob").amount(99).attribute("room", "42"),
                Action.of("REFUND", "ann").actor("bob").amount(9).attribute("room", "42")));

        assertThat(scores(hot)).isEqualTo(Map.of("ann", "14.9"));
        assertThat(scores(gifts.partition("42"))).isEqualTo(Map.of("ann", "90"));
        assertThat(scores(gifts)).isEqualTo(Map.of("bob", "90"));
        assertThat(drops).isEmpty();
    }

    @Test
    void anActionThatScoresTwiceForOneMemberCountsBothOnce() {
        Pipeline pipeline =
                builder.rules("gifts = GIFT * 2\ngifts for actor = GIFT").build();
        Action toOneself = Action.of("GIFT", "ann").actor("ann").id("1");

        pipeline.submit(toOneself);
        ActionResult again = pipeline.submit(toOneself);

        assertThat(scores(gifts)).isEqualTo(Map.of("ann", "3"));
        assertThat(again.drops()).extracting(Drop::reason).containsExactly(Drop.Reason.DUPLICATE);
    }

    @ParameterizedTest
    @CsvSource({"2, 0.1, 0.2", "1, 0.25, 0.3", "-1, 0.25, -0.3", "1, 0.24, 0.2"})
    void theWeightedPointsAreRoundedHalfAwayFromZero(long amount, BigDecimal weight, String score) {
        builder.rules("hot = LIKE")
                .riskWeight(actor -> actor.equals("bot") ? weight : BigDecimal.ONE)
                .build()
                .submitAll(List.of(Action.of("LIKE", "ann").actor("bot").amount(amount), Action.of("LIKE", "bob")));

        assertThat(scores(hot)).isEqualTo(Map.of("ann", score, "bob", "1.0"));
    }

    @Test
    void everyDropReachesTheListenerWithItsReason() {
        gifts.ban("mallory");
        Pipeline pipeline = builder.rules("gifts = LIKE\ngifts[room] = GIFT")
                .rule("ODD", action -> List.of(Points.on("nowhere", 1)))
                .filter(action ->
                        action.actor().equals("spammer") ? Optional.of("on the block list") : Optional.empty())
                .rateLimit(RateLimit.perAttribute("ip", 1, Duration.ofMinutes(1)))
                .riskWeight(actor -> actor.equals("bot") ? new BigDecimal("0.1") : BigDecimal.ONE)
                .build();
        Action like = Action.of("LIKE", "ann").at(Instant.now());

        pipeline.submitAll(List.of(
                like.actor("spammer"),
                Action.of("like", "ann"),
                like.attribute("ip", "a"),
                like.attribute("ip", "a"),
                Action.of("GIFT", "ann"),
                Action.of("ODD", "ann"),
                like.actor("bot"),
                Action.of("LIKE", "mallory")));

        assertThat(drops)
                .extracting(drop -> drop.reason() + ": " + drop.detail())
                .containsExactly(
                        "FILTERED: on the block list",
                        "UNKNOWN_TYPE: no rule names the type 'like'",
                        "RATE_LIMITED: over the limit of 1 actions in PT1M for each 'ip'",
                        "SCORING_FAILED: the action has no attribute 'room', which names its partition of 'gifts'",
                        "SCORING_FAILED: the pipeline has no board 'nowhere', only [gifts, hot]",
                        "NO_POINTS: 1 × weight 0.1 is 0 on board 'gifts', which keeps 0 decimal(s)",
                        "REJECTED: BANNED on board 'gifts'");
        assertThat(scores(gifts)).isEqualTo(Map.of("ann", "1"));
    }

    @Test
    void aHookThatAsksForAnotherTryScoresNothing() {
        Pipeline pipeline = builder.rules("hot = LIKE")
                .riskWeight(actor -> {
                    if (actor.equals("bob")) {
                        throw new LeaderboardException("the risk service is down");
                    }
                    return BigDecimal.ONE;
                })
                .build();

        assertThatThrownBy(() -> pipeline.submitAll(List.of(Action.of("LIKE", "ann"), Action.of("LIKE", "bob"))))
                .hasMessage("the risk service is down");
        assertThat(hot.size()).isZero();
    }

    @Test
    void aCachedBoardTakesActionsToo() {
        Leaderboard cached = SnapshotCache.builder().build().wrap(gifts);

        Pipeline.builder(cached)
                .rules("gifts[room] = GIFT")
                .build()
                .submit(Action.of("GIFT", "ann").attribute("room", "{1}"));

        assertThat(scores(gifts.partition("{1}"))).isEqualTo(Map.of("ann", "1"));
    }

    @Test
    void keepsMetadataThatAnotherInstanceHasJustSwitchedOn() {
        try (LeaderboardStore own = InMemoryStore.create()) {
            Leaderboard laps = Leaderboard.builder("laps").build(own);
            Pipeline pipeline = Pipeline.builder(laps).rules("laps = LAP").build();
            BoardChange.of(Leaderboard.open(own, "laps")).keepMetadata().run();

            pipeline.submit(Action.of("LAP", "ann").attribute("metadata", "red car"));

            assertThat(laps.entry("ann").orElseThrow().metadata()).contains("red car");
        }
    }
}
