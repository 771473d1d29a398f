package io.leaderboard.spring;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.redis.RedisStore;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;

/** What the health indicator says. It is down only if some board can be read neither from the store nor from a mirror. */
record HealthReport(String status, Map<String, String> details) {
    private static final String UP = "UP";

    /** A mirror's state, in types that do not need leaderboard-cache. */
    record Mirror(Leaderboard board, boolean loaded, String description) {
        boolean answersFor(Leaderboard other) {
            return loaded && BoardHandle.behind(board).equals(BoardHandle.behind(other));
        }
    }

    private record Check(Leaderboard board, CompletableFuture<String> state) {}

    static HealthReport of(BeanFactory beans) {
        List<Check> checks = BoardBeans.all(beans)
                .map(board -> new Check(board, askEveryShard(board)))
                .toList();
        Map<String, String> details = new TreeMap<>();
        checks.forEach(check -> details.put(check.board().name(), check.state().join()));

        List<Mirror> mirrors = ClassUtils.isPresent(CacheConfiguration.CACHE, HealthReport.class.getClassLoader())
                ? Mirrors.states(beans)
                : List.of();
        for (Mirror mirror : mirrors) {
            String partition =
                    mirror.board().partitionName().map(name -> "/" + name).orElse("");
            details.put("mirror of " + mirror.board().name() + partition, mirror.description());
        }
        // This does not change the status, because the instance still serves, and no other one would do better.
        String primaries = unprotectedPrimaries(beans);
        if (!primaries.isEmpty()) {
            details.put("unprotected writes", "no replica confirms the writes to " + primaries);
        }
        boolean answers = checks.stream()
                .allMatch(check -> check.state().join().equals(UP)
                        || mirrors.stream().anyMatch(mirror -> mirror.answersFor(check.board())));
        return new HealthReport(answers ? UP : "DOWN", details);
    }

    /** Asks the store, past the cache and the mirror. */
    private static CompletableFuture<String> askEveryShard(Leaderboard board) {
        return BoardHandle.behind(board)
                .shardSet()
                .version()
                .handle((version, failure) -> failure == null
                        ? UP
                        : String.valueOf(Futures.unwrap(failure).getMessage()))
                .completeOnTimeout("the store did not answer within 2 s", 2, SECONDS);
    }

    private static String unprotectedPrimaries(BeanFactory beans) {
        return beans.getBeanProvider(LeaderboardStore.class).stream()
                .map(store -> store instanceof ApplicationRedis own ? own.store() : store)
                .flatMap(store ->
                        store instanceof RedisStore redis ? redis.unprotectedPrimaries().stream() : Stream.empty())
                .collect(Collectors.joining(", "));
    }
}
