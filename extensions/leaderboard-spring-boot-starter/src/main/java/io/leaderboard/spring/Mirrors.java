package io.leaderboard.spring;

import io.leaderboard.Leaderboard;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cache.BoardMirrorBuilder;
import io.leaderboard.cache.MirrorStats;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** Makes mirrors, and tells how they are. Loaded only if leaderboard-cache is on the class path. */
final class Mirrors {
    private Mirrors() {}

    /** The mirror loads in the background, and Spring closes it. */
    static RootBeanDefinition definition(
            Supplier<Leaderboard> source, BoardProperties.@Nullable Mirror declared, Setting at) {
        return new RootBeanDefinition(BoardMirror.class, () -> {
            BoardMirrorBuilder builder = BoardMirror.builder(source.get());
            if (declared != null) {
                at.apply("max-memory", declared.maxMemory(), size -> builder.maxMemory(size.toBytes()));
                at.apply("views", declared.views(), list -> builder.views(BoardProperties.resets(list, at, "views")));
            }
            return at.child("views").check(builder::start);
        });
    }

    static Leaderboard boardOf(BeanFactory beans, String mirror) {
        return beans.getBean(mirror, BoardMirror.class).board();
    }

    static List<HealthReport.Mirror> states(BeanFactory beans) {
        return beans.getBeanProvider(BoardMirror.class).stream()
                .map(mirror -> {
                    MirrorStats stats = mirror.stats();
                    return new HealthReport.Mirror(mirror.board(), stats.isLoaded(), describe(stats));
                })
                .toList();
    }

    private static String describe(MirrorStats stats) {
        String state = stats.lag()
                .map(lag -> "loaded, " + lag.toMillis() + " ms behind")
                .orElse(stats.failure().isPresent() ? "not loaded" : "loading");
        return state + ", " + stats.members() + (stats.members() == 1 ? " member" : " members")
                + stats.failure().map(cause -> ": " + cause.getMessage()).orElse("");
    }
}
