package io.leaderboard.spring;

import io.leaderboard.Leaderboard;
import io.leaderboard.cache.DetailsSource;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.cache.SnapshotCacheBuilder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;

/** Gives boards and leagues their {@link DetailsSource} beans. Loaded only if leaderboard-cache is on the class path. */
final class DetailsBeans {
    private static final String NONE = "none";

    private final ListableBeanFactory beans;
    private final List<String> all;
    private final Set<String> taken = new HashSet<>();

    DetailsBeans(ListableBeanFactory beans) {
        this.beans = beans;
        all = List.of(BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, DetailsSource.class));
    }

    Leaderboard addTo(Leaderboard board) {
        return all.isEmpty() ? board : beans.getBean(SnapshotCache.class).withDetails(board);
    }

    /** The common source is the bean that no board or league names. */
    void configure(SnapshotCacheBuilder cache, LeaderboardProperties declared) {
        declared.boards()
                .forEach((name, board) -> own(cache, name, board.details(), Setting.ROOT.entry("boards", name)));
        declared.leagues()
                .forEach((name, league) ->
                        own(cache, "league:" + name, league.details(), Setting.ROOT.entry("leagues", name)));
        List<String> others = all.stream().filter(bean -> !taken.contains(bean)).toList();
        if (others.size() == 1) {
            cache.details(beans.getBean(others.get(0), DetailsSource.class));
        } else if (!others.isEmpty()) {
            // Spring picks the primary bean, or fails with the names of all.
            cache.details(beans.getBean(DetailsSource.class));
        }
    }

    private void own(SnapshotCacheBuilder cache, String board, @Nullable String bean, Setting at) {
        if (NONE.equals(bean)) {
            cache.details(board, DetailsSource.NONE);
        } else if (bean != null) {
            if (!all.contains(bean)) {
                throw at.child("details")
                        .bad("'" + bean + "' is neither none nor one of the DetailsSource beans " + all);
            }
            taken.add(bean);
            cache.details(board, beans.getBean(bean, DetailsSource.class));
        }
    }
}
