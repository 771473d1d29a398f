package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Pipeline;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.annotation.Bean;

class PipelineTest {
    static class User {
        @Bean
        MeterRegistry registry() {
            return new SimpleMeterRegistry();
        }

        @Bean
        PipelineCustomizer weights() {
            return (pipeline, builder) -> builder.riskWeight(actor -> new BigDecimal("0.5"));
        }
    }

    @Test
    void rulesLimitsAndWeightsApplyAndDropsAreCounted(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("rules"), "fans for actor = LIKE * 4\n");
        try (var context = App.inMemory("""
                boards: {hot: {shards: 1}, fans: {shards: 1}}
                pipelines:
                  likes:
                    boards: [hot, fans]
                    rules: hot = LIKE * 3
                    rule-file: %s
                    rounding: down
                    rate-limits:
                      - {actions: 2, window: 1m, types: LIKE}
                """.formatted(file), App.Bare.class, User.class)) {
            Action like = Action.of("LIKE", "post").actor("ann").at(Instant.now());
            for (int i = 0; i < 3; i++) {
                context.getBean("likesPipeline", Pipeline.class).submit(like);
            }

            assertThat(context.getBean("hot", Leaderboard.class)
                            .entry("post")
                            .orElseThrow()
                            .score())
                    .hasToString("2");
            assertThat(context.getBean("fans", Leaderboard.class)
                            .entry("ann")
                            .orElseThrow()
                            .score())
                    .hasToString("4");
            assertThat(context.getBean(MeterRegistry.class)
                            .counter("leaderboard.actions.dropped", "reason", "rate_limited")
                            .count())
                    .isEqualTo(1);
        }
    }

    @Test
    void aBrokenRuleIsNamed() {
        assertThatThrownBy(() ->
                        App.inMemory("boards: {hot: {shards: 1}}\npipelines: {hot: {rules: hot = *}}", App.Bare.class))
                .hasStackTraceContaining("leaderboard.pipelines.hot.rules: line 1");
    }
}
