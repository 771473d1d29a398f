package io.leaderboard.spring;

import io.leaderboard.ingest.PipelineBuilder;

/** A bean that sets what properties cannot, such as a filter, a risk weight or a rule in code. */
@FunctionalInterface
public interface PipelineCustomizer {
    /** Called for each declared pipeline after its properties have been applied. */
    void customize(String pipeline, PipelineBuilder builder);
}
