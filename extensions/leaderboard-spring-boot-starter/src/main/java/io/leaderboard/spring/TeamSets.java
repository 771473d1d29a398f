package io.leaderboard.spring;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.teams.Teams;
import io.leaderboard.teams.TeamsBuilder;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** Makes sets of teams. Loaded only if leaderboard-teams is on the class path. */
final class TeamSets {
    static final String TEAMS = "io.leaderboard.teams.Teams";

    private TeamSets() {}

    static RootBeanDefinition definition(
            BeanFactory beans, String name, String board, TeamsProperties declared, Setting at) {
        RootBeanDefinition definition = new RootBeanDefinition(Teams.class, () -> {
            TeamsBuilder builder = builder(name, beans.getBean(board, Leaderboard.class), declared, at);
            beans.getBeanProvider(TeamsCustomizer.class).orderedStream().forEach(each -> each.customize(name, builder));
            LeaderboardStore store = beans.getBean(LeaderboardStore.class);
            return at.check(() -> builder.build(store));
        });
        definition.setDependsOn(board);
        return definition;
    }

    private static TeamsBuilder builder(String name, Leaderboard members, TeamsProperties declared, Setting at) {
        TeamsBuilder builder = at.check(() -> Teams.builder(name, members));
        at.apply("count-best", declared.countBest(), builder::countBest);
        at.apply("max-members", declared.maxMembers(), builder::maxMembers);
        at.apply("refresh-every", declared.refreshEvery(), builder::refreshEvery);
        at.apply("max-memory", declared.maxMemory(), size -> builder.maxMemory(size.toBytes()));
        at.apply("retention", declared.retention(), builder::retention);
        return declared.manualHousekeeping() ? builder.manualHousekeeping() : builder;
    }

    /** Returns the board that ranks each set of teams that is a bean. */
    static Stream<Leaderboard> boards(BeanFactory beans) {
        return beans.getBeanProvider(Teams.class).stream()
                .flatMap(teams -> BoardHandle.owning(teams.ranking()).stream());
    }
}
