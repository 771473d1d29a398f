package io.leaderboard.spring;

import io.leaderboard.Leaderboard;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;

/** Finds the boards that health checks and metrics cover. */
final class BoardBeans {
    private BoardBeans() {}

    /** Returns the boards that are beans, and those behind leagues and teams. */
    static Stream<Leaderboard> all(BeanFactory beans) {
        return Stream.of(
                        beans.getBeanProvider(Leaderboard.class).stream(),
                        isPresent(Leagues.LEAGUE) ? Leagues.boards(beans) : Stream.<Leaderboard>empty(),
                        isPresent(TeamSets.TEAMS) ? TeamSets.boards(beans) : Stream.<Leaderboard>empty())
                .flatMap(Function.identity());
    }

    private static boolean isPresent(String type) {
        return ClassUtils.isPresent(type, BoardBeans.class.getClassLoader());
    }
}
