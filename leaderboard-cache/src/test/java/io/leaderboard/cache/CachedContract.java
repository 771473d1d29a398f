package io.leaderboard.cache;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.Nanos;
import io.leaderboard.internal.store.Backend;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.contract.StoreContract;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The contract on wrapped boards. The cache's time passes a TTL whenever the store changes something, and only then. */
abstract class CachedContract extends StoreContract {
    private static final Set<String> READS = Set.of("read", "lookUp", "isBanned", "version", "status");

    final MovableClock cacheClock = new MovableClock(Fixture.START);
    private SnapshotCache cache;

    abstract LeaderboardStore plainStore();

    abstract SnapshotCacheBuilder cacheOn(LeaderboardStore store);

    @Override
    protected LeaderboardStore newStore() {
        LeaderboardStore plain = plainStore();
        cache = cacheOn(plain)
                .topSize(40)
                .timeout(ofSeconds(60))
                .ticker(() -> Nanos.of(cacheClock.instant()))
                .build();
        Backend backend = (Backend) watched(Backend.class, plain.backend());
        return new LeaderboardStore() {
            @Override
            public Backend backend() {
                return backend;
            }

            @Override
            public void close() {
                plain.close();
            }
        };
    }

    @Override
    protected Leaderboard decorate(Leaderboard board, LeaderboardStore store) {
        return cache.wrap(board);
    }

    private Object watched(Class<?> type, Object target) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            if (method.getName().equals("equals")) {
                return System.identityHashCode(proxy) == System.identityHashCode(arguments[0]);
            }
            Object result = method.invoke(target, arguments);
            if (type == Backend.class && method.getReturnType().isInterface()) {
                return watched(method.getReturnType(), result);
            }
            return result instanceof CompletableFuture<?> change && !READS.contains(method.getName())
                    ? change.whenComplete((value, failure) -> cacheClock.advance(ofMinutes(2)))
                    : result;
        });
    }
}
