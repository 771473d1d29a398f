package io.leaderboard.spring;

import io.leaderboard.teams.TeamsBuilder;

/** A bean that sets what properties cannot, such as a handler that pays the best teams. */
@FunctionalInterface
public interface TeamsCustomizer {
    /** Called for each declared set of teams after its properties have been applied. */
    void customize(String teams, TeamsBuilder builder);
}
