package io.leaderboard.testkit;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.concurrent.Scheduler;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.ChangeFeed;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.ServerTime;
import io.leaderboard.internal.spi.ShardAdmin;
import io.leaderboard.internal.spi.ShardMoves;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.internal.spi.shared.Checkpoints;
import io.leaderboard.internal.spi.shared.FriendStore;
import io.leaderboard.internal.spi.shared.Leases;
import io.leaderboard.internal.spi.shared.Quotas;
import io.leaderboard.internal.spi.shared.Rosters;
import io.leaderboard.internal.spi.shared.Seats;
import io.leaderboard.internal.spi.shared.Snapshots;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** A real store whose operations pass through an interceptor. Closing it closes the real store. */
public final class InterceptedStore implements LeaderboardStore {
    public interface Interceptor {
        /** Returns the result of an operation, which {@code real} starts. */
        CompletableFuture<?> around(Method operation, Object[] arguments, Supplier<CompletableFuture<?>> real);
    }

    private final LeaderboardStore real;
    private final Interceptor interceptor;
    private final Backend backend;

    public InterceptedStore(LeaderboardStore real, Interceptor interceptor) {
        this(real, interceptor, real.backend().scheduler());
    }

    InterceptedStore(LeaderboardStore real, Interceptor interceptor, Scheduler scheduler) {
        this.real = real;
        this.interceptor = interceptor;
        Backend parts = real.backend();
        backend = new Backend(
                intercepted(ShardStore.class, parts.shards()),
                intercepted(ShardAdmin.class, parts.admin()),
                intercepted(TableAdmin.class, parts.tables()),
                intercepted(ShardMoves.class, parts.moves()),
                intercepted(ChangeFeed.class, parts.changes()),
                intercepted(Registry.class, parts.registry()),
                intercepted(Leases.class, parts.leases()),
                intercepted(Snapshots.class, parts.snapshots()),
                intercepted(FriendStore.class, parts.friends()),
                intercepted(Quotas.class, parts.quotas()),
                intercepted(Seats.class, parts.seats()),
                intercepted(Rosters.class, parts.rosters()),
                intercepted(Checkpoints.class, parts.checkpoints()),
                intercepted(ServerTime.class, parts.time()),
                parts.nodes(),
                scheduler,
                parts.backlogs());
    }

    /** Names an operation by calling it, so that the compiler follows a change of its name. */
    public static <T> Method operation(Class<T> part, Function<T, CompletableFuture<?>> call) {
        return (Method) call.apply(proxy(part, (self, method, arguments) -> completedFuture(method)))
                .join();
    }

    @Override
    public Backend backend() {
        return backend;
    }

    @Override
    public void close() {
        real.close();
    }

    private <T> T intercepted(Class<T> type, T part) {
        return proxy(
                type,
                (self, method, arguments) -> method.getReturnType().equals(CompletableFuture.class)
                        ? interceptor.around(
                                method, arguments, () -> (CompletableFuture<?>) invoke(part, method, arguments))
                        : invoke(part, method, arguments));
    }

    private static Object invoke(Object part, Method method, Object[] arguments) {
        try {
            return method.invoke(part, arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("calling " + method, e);
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
