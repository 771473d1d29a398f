package io.leaderboard.spring;

import io.leaderboard.league.LeagueBuilder;

/** A bean that sets what properties cannot, such as a clock or a handler that pays a league's rewards. */
@FunctionalInterface
public interface LeagueCustomizer {
    /** Called for each declared league after its properties have been applied. */
    void customize(String league, LeagueBuilder builder);
}
