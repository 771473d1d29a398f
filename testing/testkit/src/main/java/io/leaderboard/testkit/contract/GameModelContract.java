package io.leaderboard.testkit.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.Ranking;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.BoardShape;
import io.leaderboard.testkit.ModelBoard;
import io.leaderboard.testkit.Row;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded runs of metadata, attempts and totals together, against a model of each period. */
abstract class GameModelContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Reset WEEKLY = Reset.weekly(ZoneOffset.UTC);
    private static final int ATTEMPTS = 3;

    /** One period of a view: the model of its scores, and its members' metadata. */
    private record Period(ModelBoard scores, Map<String, String> metadata) {}

    GameModelContract(StoreContract contract) {
        super(contract);
    }

    @Override
    boolean comparesWithModel() {
        return true;
    }

    @ParameterizedTest
    @EnumSource
    void everyWriteAndPeriodAgreesWithTheModel(Aggregation aggregation) {
        for (int round = 0; round < 2; round++) {
            clock.set(NOW);
            new Run(
                            aggregation,
                            new Random(Long.getLong("leaderboard.seed", 0) + round),
                            round == 0 ? RankStyle.DENSE : RankStyle.ORDINAL)
                    .play();
        }
    }

    private final class Run {
        private final BoardShape shape;
        private final Random random;
        private final Leaderboard board;
        private final Map<Instant, Period> days = new TreeMap<>();
        private final Period allTime;
        private final Map<String, Integer> attempts = new HashMap<>();
        private final Set<String> counted = new HashSet<>();

        Run(Aggregation aggregation, Random random, RankStyle style) {
            this.random = random;
            shape = new BoardShape(
                    encoding(),
                    aggregation,
                    List.of(SortOrder.HIGHEST_FIRST),
                    style,
                    0,
                    style == RankStyle.DENSE ? 1 : 3,
                    0);
            allTime = newPeriod();
            LeaderboardBuilder builder = shape.applyTo(define())
                    .resets(DAILY, Reset.never())
                    .keepMetadata()
                    .maxAttempts(ATTEMPTS, DAILY)
                    .closeAfter(Duration.ofDays(30));
            board = build(isExact() ? builder.totals(WEEKLY) : builder);
        }

        void play() {
            for (int day = 0; day < 4; day++) {
                List<Submission> batch = Stream.generate(this::event).limit(40).toList();
                assertThat(board.submitAll(batch).stream().map(this::endOf))
                        .containsExactlyElementsOf(
                                batch.stream().map(this::submit).toList());
                for (int i = 0; i < 30; i++) {
                    write(event());
                }
                board.housekeeping().run();
                check();
                clock.advance(Duration.ofDays(1));
            }
        }

        private void write(Submission event) {
            switch (random.nextInt(5)) {
                case 0 -> {
                    board.remove(event.member());
                    for (Period period : List.of(day(clock.instant()), allTime)) {
                        period.scores.remove(event.member());
                        period.metadata.remove(event.member());
                    }
                }
                case 1 -> {
                    Submission correction = Submission.of(
                                    event.member(), event.values().get(0))
                            .at(event.time().orElseThrow())
                            .metadata(event.metadata().orElse(""));
                    SubmitResult result;
                    if (shape.aggregation() == Aggregation.SUM) {
                        board.view(Reset.never()).currentPeriod().set(correction);
                        result = board.periodAt(event.time().orElseThrow()).set(correction);
                    } else {
                        result = board.set(correction);
                    }
                    assertThat(endOf(result)).as("set(%s)", correction).isEqualTo(apply(correction, false));
                }
                default ->
                    assertThat(endOf(board.submit(event)))
                            .as("submit(%s)", event)
                            .isEqualTo(submit(event));
            }
        }

        private String submit(Submission event) {
            String id = event.id().map(own -> event.member() + " " + own).orElse("");
            if (counted.contains(id)) {
                return "DUPLICATE";
            }
            String holder = holder(event.member(), event.time().orElseThrow());
            if (attempts.getOrDefault(holder, 0) == ATTEMPTS) {
                return "NO_ATTEMPTS_LEFT";
            }
            attempts.merge(holder, 1, Integer::sum);
            if (!id.isEmpty()) {
                counted.add(id);
            }
            return apply(event, true);
        }

        private String apply(Submission event, boolean submit) {
            apply(allTime, event, submit);
            return apply(day(event.time().orElseThrow()), event, submit) ? "APPLIED" : "UNCHANGED";
        }

        /** Returns whether the entry changed. */
        private boolean apply(Period period, Submission event, boolean submit) {
            boolean moved = (submit ? period.scores.submit(event, NOW) : period.scores.set(event, NOW)).outcome()
                    == Outcome.APPLIED;
            String given = event.metadata().orElse("");
            String old = period.metadata.getOrDefault(event.member(), "");
            boolean best = shape.aggregation() == Aggregation.BEST;
            String next = (best && moved) || (!given.isEmpty() && !(best && submit)) ? given : old;
            period.metadata.put(event.member(), next);
            return moved || !next.equals(old);
        }

        private void check() {
            check(board.view(Reset.never()), allTime);
            Map<String, Map<String, Long>> weeks = new HashMap<>();
            days.forEach((start, day) -> {
                check(board.periodAt(start), day);
                if (isExact()) {
                    Map<String, Long> week = weeks.computeIfAbsent(
                            board.view(WEEKLY).periodAt(start).id(), id -> new HashMap<>());
                    day.scores
                            .rows()
                            .forEach(row ->
                                    week.merge(row.member(), row.score().get(0).longValue(), Long::sum));
                }
            });
            for (BoardPeriod week : isExact() ? board.view(WEEKLY).periods() : List.<BoardPeriod>of()) {
                assertThat(week.stream()
                                .filter(entry -> entry.score().longValue() != 0)
                                .map(entry ->
                                        Map.entry(entry.member(), entry.score().longValue())))
                        .containsExactlyInAnyOrderElementsOf(requireNonNull(weeks.get(week.id())).entrySet().stream()
                                .filter(sum -> sum.getValue() != 0)
                                .toList());
            }
            for (int i = 0; i < 12; i++) {
                assertThat(board.attemptsLeft("m" + i))
                        .isEqualTo(ATTEMPTS - attempts.getOrDefault(holder("m" + i, clock.instant()), 0));
            }
        }

        private void check(Ranking ranking, Period period) {
            List<RankEntry> entries = ranking.top(100).entries();
            assertThat(Row.of(entries)).isEqualTo(period.scores.rows());
            entries.forEach(entry -> assertThat(entry.metadata().orElse(""))
                    .as("%s", entry)
                    .isEqualTo(period.metadata.get(entry.member())));
        }

        private Submission event() {
            Submission event = Submission.of("m" + random.nextInt(12), random.nextInt(-2, 6))
                    .at(clock.instant()
                            .minus(Duration.ofDays(random.nextInt(3) / 2))
                            .minusMillis(random.nextInt(3)))
                    .metadata(random.nextBoolean() ? "" : "car " + random.nextInt(3));
            return random.nextInt(4) == 0 ? event.id("e" + random.nextInt(3)) : event;
        }

        private String endOf(SubmitResult result) {
            return result.rejection()
                    .map(Rejection::name)
                    .orElse(result.outcome().name());
        }

        private String holder(String member, Instant time) {
            return member + " " + time.truncatedTo(ChronoUnit.DAYS);
        }

        private Period day(Instant time) {
            return days.computeIfAbsent(time.truncatedTo(ChronoUnit.DAYS), start -> newPeriod());
        }

        private Period newPeriod() {
            return new Period(new ModelBoard(shape), new HashMap<>());
        }
    }
}
