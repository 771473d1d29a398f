package io.leaderboard.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.cache.DetailsSource;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.testkit.MovableClock;
import java.io.InputStream;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.annotation.Bean;

class PropertiesTest {
    record Injected(Leaderboard steps, Leaderboard hot) {}

    static class User {
        @Bean
        Injected injected(Leaderboard steps, @Qualifier("content_hot") Leaderboard hot) {
            return new Injected(steps, hot);
        }

        @Bean
        BoardCustomizer clock() {
            return (board, builder) -> builder.clock(new MovableClock(Instant.parse("2025-02-05T12:00:00Z")));
        }

        @Bean
        DetailsSource names() {
            return members -> Map.of("ann", Map.of("name", "Ann"));
        }
    }

    @Test
    void aBoardIsLiveUnlessItIsCachedByName() {
        try (var context = App.inMemory("boards: {steps: {shards: 1}, hot: {cached: true}}", App.Bare.class)) {
            Leaderboard steps = context.getBean("steps", Leaderboard.class);
            steps.submit("ann", 1);
            steps.top(5);
            steps.submit("bob", 2);

            assertThat(steps.top(5).entries()).hasSize(2);
            assertThat(steps.top(5).freshness()).isEqualTo(Freshness.LIVE);
            assertThat(context.getBean("hot", Leaderboard.class).top(5).freshness())
                    .isEqualTo(Freshness.FRESH);
        }
    }

    @Test
    void runsOnTheBootThatWasAskedFor() {
        assertThat(SpringBootVersion.getVersion()).isEqualTo(System.getProperty("expected.boot"));
    }

    @Test
    void declaredBoardsAreInjectedWithTheirSettings() {
        try (var context = App.inMemory("""
                cached: true
                cache:
                  ttl: 1h
                  top-size: 50
                boards:
                  steps:
                    shards: 4
                    retention: 30d
                    resets:
                      - {every: week, zone: Asia/Shanghai, at: "5:30", first-day: sunday}
                      - {every: day, zone: UTC, last: 7}
                      - {window: 24h, step: 1h}
                      - every: never
                      - seasons:
                          - {id: S1, start: 2025-01-01T00:00:00+08:00, end: 2025-04-01T00:00:00+08:00}
                          - {id: S2, start: 2025-04-01T00:00:00Z, end: 2025-07-01T00:00:00Z}
                  content_hot:
                    aggregation: best
                    order: [lowest-first, highest-first]
                    rank-style: dense
                    decimals: 2
                    keep-best: 10
                    cached: false
                  bare:
                  "[步数.v2]":
                    encoding: packed
                """, App.Bare.class, User.class)) {
            assertThat(context.getBeansOfType(Leaderboard.class))
                    .containsOnlyKeys("steps", "content_hot", "bare", "步数.v2");
            Injected boards = context.getBean(Injected.class);
            Leaderboard steps = boards.steps();
            ZoneId shanghai = ZoneId.of("Asia/Shanghai");
            assertThat(steps.resets())
                    .startsWith(
                            Reset.weekly(shanghai, DayOfWeek.SUNDAY).at(LocalTime.of(5, 30)),
                            Reset.daily(ZoneId.of("UTC")).last(7),
                            Reset.rolling(Duration.ofHours(24), Duration.ofHours(1)),
                            Reset.never());
            assertThat(steps.view(Reset.season("any", Instant.EPOCH, Instant.EPOCH.plusSeconds(1)))
                            .nextReset())
                    .contains(Instant.parse("2025-03-31T16:00:00Z"));
            assertThat(BoardHandle.behind(boards.hot()).board().definition().text())
                    .contains("aggregation=BEST;order=LOWEST_FIRST,HIGHEST_FIRST;rankStyle=DENSE")
                    .contains("decimals=2;shards=1;keepBest=10");

            steps.submit("ann", 1);
            assertThat(steps.top(50).entries().get(0).details()).containsEntry("name", "Ann");
            assertThat(steps.top(50).freshness()).isEqualTo(Freshness.FRESH);
            assertThat(steps.top(51).freshness()).isEqualTo(Freshness.LIVE);
            assertThat(boards.hot().top(1).freshness()).isEqualTo(Freshness.LIVE);
        }
    }

    @Test
    void theSettingsForGamesReachTheBoard() {
        try (var context = App.inMemory("""
                boards:
                  race:
                    aggregation: best
                    keep-metadata: true
                    resets: [{every: day, zone: UTC}]
                    totals: [{every: week, zone: UTC}, {every: never}]
                    max-attempts: {count: 3, reset: {every: hour, zone: UTC}}
                  hot: {half-life: 1h}
                """, App.Bare.class)) {
            assertThat(BoardHandle.behind(context.getBean("race", Leaderboard.class))
                            .board()
                            .definition()
                            .text())
                    .endsWith(
                            "resets=daily(00:00 Z);totals=weekly(MONDAY 00:00 Z),never;keepMetadata=true;maxAttempts=3 in hourly(00:00 Z)");
            assertThat(BoardHandle.behind(context.getBean("hot", Leaderboard.class))
                            .board()
                            .definition()
                            .text())
                    .endsWith("halfLife=PT1H");
        }
    }

    @Test
    void ranksAreEstimatedWherePropertiesAskForIt() {
        try (var context = App.inMemory("""
                cache: {top-size: 10, estimate-ranks: 0.05}
                boards:
                  ordered: {shards: 2, cached: true}
                  power: {exact-top: 20}
                """, App.Bare.class)) {
            for (Leaderboard board : context.getBeansOfType(Leaderboard.class).values()) {
                board.submitAll(IntStream.range(0, 1_000)
                        .mapToObj(i -> Submission.of("m" + i, i))
                        .toList());
                assertThat(board.entry("m999").orElseThrow().rankMargin()).isZero();
                assertThat(board.entry("m100").orElseThrow().rankMargin())
                        .as(board.name())
                        .isPositive();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boards: {a: {shards: 0}}                                 | leaderboard.boards.a.shards: shards must be from 1
            boards: {a: {shards: many}}                              | leaderboard.boards.a.shards
            boards: {a: {shard: 2}}                                  | leaderboard.boards.a.shard: there is no such
            boards: {a: {aggregation: total}}                        | leaderboard.boards.a.aggregation
            boards: {a: {retention: 30}}                             | leaderboard.boards.a.retention: 30 needs a unit
            boards: {a: {rank-style: dense, shards: 2}}              | leaderboard.boards.a: rankStyle DENSE needs one
            boards: {a: {resets: [{every: day}]}}                    | leaderboard.boards.a.resets[0].zone: it is needed
            boards: {a: {resets: [{every: day, zone: Mars}]}}        | leaderboard.boards.a.resets[0].zone
            boards: {a: {resets: [{every: day, zone: Z, at: 5:30}]}} | leaderboard.boards.a.resets[0].at: expected a time
            boards: {a: {resets: [{every: never, step: 1h}]}}        | leaderboard.boards.a.resets[0].step: it goes only
            boards: {a: {resets: [{every: day, window: 1d}]}}        | leaderboard.boards.a.resets[0]: a reset needs
            boards: {a: {resets: [daily]}}                           | leaderboard.boards.a.resets[0]
            boards: {步数: {shards: 2}}                               | leaderboard.boards
            boards: {leaderboardStore: {shards: 2}}                  | leaderboard.boards.leaderboardStore: the applicat
            cache: {top-size: 20000}                                 | leaderboard.cache.top-size: topSize must be
            cache: {estimate-ranks: 5}                               | leaderboard.cache.estimate-ranks: estimateRanks must
            boards: {a: {exact-top: 10, keep-best: 20}}              | leaderboard.boards.a: exactTop cannot be used with
            boards: {a: {max-attempts: {count: 3}}}                  | leaderboard.boards.a.max-attempts.reset: it is needed
            boards: {a: {half-life: 1h, aggregation: best}}          | leaderboard.boards.a: halfLife cannot be used with
            cache: {max-memory: 128}                                 | leaderboard.cache.max-memory: 128 needs a unit
            boards: {a: {mirror: {max-memory: 1MB}}}                 | leaderboard.boards.a.mirror: it goes only with mirrored
            mirrored: true;boards.a.mirror.max-memory: 9999GB        | leaderboard.boards.a.mirror.max-memory: maxMemory must
            mirrored: true;boards.a.mirror.views: [{every: day, zone: UTC}] | leaderboard.boards.a.mirror.views: board 'a' has
            cache: {breaker-failures: 0}                             | leaderboard.cache.breaker-failures:
            pipelines: {a: {rules: a = LIKE}}                        | leaderboard.pipelines.a.boards: 'a' is not one
            boards: {a: {archive: [{bean: none}]}}                   | leaderboard.boards.a.archive[0].bean: there is no
            boards.a: ;pipelines.a.kafka.topic: t                    | leaderboard.pipelines.a.kafka.bootstrap-servers:
            leagues: {a: {tiers: [x]}}                               | leaderboard.leagues.a: a league needs a reset
            leagues: {a: {reset: {every: never}}}                    | leaderboard.leagues.a.reset: a league's reset must
            leagues: {a: {moves: {x: {promote: -1}}}}                | leaderboard.leagues.a.moves.x.promote: promote must
            teams: {a: {count-best: 2}}                              | leaderboard.teams.a.board: name the board
            teams: {a: {board: b}}                                   | leaderboard.teams.a.board: 'b' is not one
            boards.b: ;teams.a: {board: b, count-best: 0}            | leaderboard.teams.a.count-best: countBest must
            boards.b.half-life: 1d;teams.a.board: b                  | leaderboard.teams.a:
            bords: {a: {shards: 2}}                                  | leaderboard.bords.a.shards
            """)
    void aBadPropertyStopsTheStartAndIsNamed(String yaml, String message) {
        assertThatThrownBy(() ->
                        App.inMemory(yaml.replace(';', '\n'), App.Bare.class).close())
                .hasStackTraceContaining(message);
    }

    @Test
    void theIdeIsToldOfTheProperties() throws Exception {
        String classes = LeaderboardAutoConfiguration.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString();
        try (InputStream metadata = URI.create(classes + "META-INF/spring-configuration-metadata.json")
                .toURL()
                .openStream()) {
            assertThat(new String(metadata.readAllBytes(), UTF_8))
                    .contains("\"leaderboard.store\"", "\"leaderboard.redis.key-prefix\"", "BoardProperties>")
                    .contains("\"leaderboard.leagues\"", "LeagueProperties>")
                    .contains("\"leaderboard.cache.ttl\"", "How long a snapshot is fresh.");
        }
    }
}
