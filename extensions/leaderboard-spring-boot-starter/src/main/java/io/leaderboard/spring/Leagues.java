package io.leaderboard.spring;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.league.League;
import io.leaderboard.league.LeagueBuilder;
import io.leaderboard.league.internal.LeagueParts;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** Makes leagues. Loaded only if leaderboard-league is on the class path. */
final class Leagues {
    static final String LEAGUE = "io.leaderboard.league.League";

    private Leagues() {}

    static RootBeanDefinition definition(
            BeanFactory beans, String name, LeagueProperties declared, UnaryOperator<Leaderboard> details, Setting at) {
        LeagueBuilder builder = builder(name, declared, at).details(details);
        return new RootBeanDefinition(League.class, () -> {
            AllListeners.of(beans.getBeanProvider(LeaderboardListener.class)).ifPresent(builder::listener);
            beans.getBeanProvider(LeagueCustomizer.class)
                    .orderedStream()
                    .forEach(each -> each.customize(name, builder));
            LeaderboardStore store = beans.getBean(LeaderboardStore.class);
            return at.check(() -> builder.build(store));
        });
    }

    private static LeagueBuilder builder(String name, LeagueProperties declared, Setting at) {
        LeagueBuilder builder = at.check(() -> League.builder(name));
        at.apply("tiers", declared.tiers(), tiers -> builder.tiers(tiers.toArray(String[]::new)));
        at.apply("reset", declared.reset(), reset -> builder.reset(reset.reset(at.child("reset"))));
        at.apply("cohort-size", declared.cohortSize(), builder::cohortSize);
        at.apply("promote", declared.promote(), builder::promote);
        at.apply("demote", declared.demote(), builder::demote);
        declared.moves().forEach((tier, moves) -> {
            Setting own = at.entry("moves", tier);
            own.apply("promote", moves.promote(), members -> builder.promote(tier, members));
            own.apply("demote", moves.demote(), members -> builder.demote(tier, members));
        });
        at.apply("minimum-score", declared.minimumScore(), builder::minimumScore);
        at.apply("rules-version", declared.rulesVersion(), builder::rulesVersion);
        at.apply("aggregation", declared.aggregation(), builder::aggregation);
        at.apply("shards", declared.shards(), builder::shards);
        if (declared.keepMetadata()) {
            builder.keepMetadata();
        }
        at.apply("keep-submissions", declared.keepSubmissions(), builder::keepSubmissions);
        at.apply("retention", declared.retention(), builder::retention);
        return declared.manualHousekeeping() ? builder.manualHousekeeping() : builder;
    }

    /** Returns the boards behind every league that is a bean. */
    static Stream<Leaderboard> boards(BeanFactory beans) {
        return beans.getBeanProvider(League.class).stream()
                .flatMap(league -> league instanceof LeagueParts parts ? parts.boards().stream() : Stream.empty());
    }
}
