package io.leaderboard.spring;

import io.leaderboard.Leaderboard;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;

/** Finds the boards that health checks and metrics cover. */
final class BoardBeans {
    private BoardBeans() {}

    /** Returns the boards that are beans, and those behind leagues. */
    static Stream<Leaderboard> all(BeanFactory beans) {
        boolean hasLeagues = ClassUtils.isPresent(Leagues.LEAGUE, BoardBeans.class.getClassLoader());
        return Stream.concat(
                beans.getBeanProvider(Leaderboard.class).stream(), hasLeagues ? Leagues.boards(beans) : Stream.empty());
    }
}
