package io.leaderboard.spring;

import io.leaderboard.LeaderboardBuilder;

/** A bean that sets what properties cannot, such as a clock or a handler for closed periods. */
@FunctionalInterface
public interface BoardCustomizer {
    /** Called for each declared board after its properties have been applied. */
    void customize(String board, LeaderboardBuilder builder);
}
