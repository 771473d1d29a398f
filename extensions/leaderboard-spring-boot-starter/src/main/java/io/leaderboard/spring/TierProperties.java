package io.leaderboard.spring;

import io.leaderboard.archive.Archive;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.jdbc.JdbcArchive;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * One tier of a board's archive.
 *
 * @param bean The name of an Archive bean, or of a DataSource bean for the JDBC archive.
 * @param createSchema Whether the JDBC archive's tables are created at the start, if they are missing.
 * @param retention How long after its end a period moves to the next tier, or from the last is deleted. Default: never.
 * @param keepBest How many members of each period are kept. Default: all.
 */
record TierProperties(
        @DefaultValue("dataSource") String bean,
        boolean createSchema,
        @Nullable Duration retention,
        @Nullable Integer keepBest) {
    /** A class of its own, so that nothing else loads the optional module. */
    private static final class Jdbc {
        static Archive on(DataSource source, boolean createSchema) {
            JdbcArchive archive = JdbcArchive.in(source);
            return createSchema ? archive.createSchema() : archive;
        }
    }

    Tier tier(BeanFactory beans, ClassLoader loader, Setting at) {
        Tier whole = Tier.of(archive(beans.containsBean(bean) ? beans.getBean(bean) : null, loader, at));
        Tier timed = retention == null ? whole : at.child("retention").check(() -> whole.retention(retention));
        return keepBest == null ? timed : at.child("keep-best").check(() -> timed.keepBest(keepBest));
    }

    private Archive archive(@Nullable Object found, ClassLoader loader, Setting at) {
        if (found instanceof DataSource source) {
            at.needs("leaderboard-archive-jdbc", "io.leaderboard.archive.jdbc.JdbcArchive", loader);
            return Jdbc.on(source, createSchema);
        }
        if (!(found instanceof Archive archive)) {
            throw at.child("bean").bad("there is no Archive or DataSource bean named '" + bean + "'");
        }
        if (createSchema) {
            throw at.child("create-schema").bad("it goes only with a DataSource; call createSchema() in your bean");
        }
        return archive;
    }
}
