package io.leaderboard.cache;

import static io.leaderboard.testkit.InterceptedStore.operation;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Nanos;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.contract.StoreContract;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The contract on wrapped boards. The cache may hide new scores and housekeeping for a TTL, so its time passes one after
 * those. It stands still for removals, bans and deletions, which the cache must show at once.
 */
abstract class CachedContract extends StoreContract {
    private static final Method APPLY = operation(ShardStore.class, store -> store.apply(null, List.of(), null));
    private static final Set<Method> TABLE_CHANGES = Set.of(
            operation(TableAdmin.class, tables -> tables.dropTable(null, "")),
            operation(TableAdmin.class, tables -> tables.promote(null, null, null, 0, false)),
            operation(TableAdmin.class, tables -> tables.roll(null, null)),
            operation(TableAdmin.class, tables -> tables.refill(null, null)));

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
        return new InterceptedStore(plain, (operation, arguments, real) -> {
            boolean hidden = operation.equals(APPLY)
                    && ((List<?>) arguments[1]).stream().anyMatch(write -> mayBeHidden((Write) write));
            return hidden || TABLE_CHANGES.contains(operation) ? thenExpire(real.get()) : real.get();
        });
    }

    /** Returns whether the cache may hide a write until its time has passed. */
    boolean mayBeHidden(Write write) {
        return write.kind().scores();
    }

    @Override
    protected Leaderboard decorate(Leaderboard board, LeaderboardStore store) {
        return cache.wrap(board);
    }

    private CompletableFuture<?> thenExpire(CompletableFuture<?> change) {
        return change.whenComplete((reply, failure) -> cacheClock.advance(ofMinutes(2)));
    }
}
