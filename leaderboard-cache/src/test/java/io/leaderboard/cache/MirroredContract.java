package io.leaderboard.cache;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.engine.read.ReadEngine;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.mirror.MemoryBudget;
import io.leaderboard.internal.mirror.MirrorDecorator;
import io.leaderboard.internal.mirror.ViewMirror;
import io.leaderboard.internal.spi.ChangeFeed;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.contract.StoreContract;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The contract on boards whose views are all mirrored. A mirror may show another handle's write a moment later, and goes to the store
 * while it loads. So each read first waits for the mirror, and then has to come from memory.
 */
abstract class MirroredContract extends StoreContract {
    private static final Set<String> READS =
            Set.of("read", "lookUp", "version", "status", "peek", "get", "list", "mayHave");

    private final AtomicLong changes = new AtomicLong();
    private final List<ViewMirror> started = new CopyOnWriteArrayList<>();
    private LeaderboardStore own;

    abstract LeaderboardStore plainStore();

    @Override
    protected LeaderboardStore newStore() {
        own = new InterceptedStore(
                plainStore(),
                (operation, arguments, real) ->
                        operation.getDeclaringClass() == ChangeFeed.class || READS.contains(operation.getName())
                                ? real.get()
                                : real.get().whenComplete((answer, failure) -> changes.incrementAndGet()));
        return own;
    }

    /** Other stores count their operations or cut them short, which a mirror's calls would disturb. */
    @Override
    protected Leaderboard decorate(Leaderboard board, LeaderboardStore store) {
        if (!store.equals(own)) {
            return board;
        }
        ShardSet shardSet = BoardHandle.behind(board).shardSet();
        List<ViewMirror> views = shardSet.board().views().stream()
                .map(view -> new ViewMirror(shardSet, view.name(), MemoryBudget.SHARED, () -> 0))
                .toList();
        views.forEach(ViewMirror::start);
        started.addAll(views);
        AtomicReference<Object> caughtUpWith = new AtomicReference<>();
        Runnable catchUp = () -> {
            Object state = List.of(changes.get(), shardSet.board().now());
            if (!state.equals(caughtUpWith.get())) {
                views.forEach(view -> Await.until(
                        "the mirror has caught up",
                        () -> view.catchUp() || view.failure() != null || !started.contains(view)));
                caughtUpWith.set(state);
            }
        };
        return new BoardHandle(shardSet, waiting(new MirrorDecorator(views, Decorator.NONE), catchUp));
    }

    @Override
    protected void checkStoredData() {
        started.forEach(ViewMirror::close);
        started.clear();
    }

    private static Decorator waiting(Decorator real, Runnable catchUp) {
        return proxy(Decorator.class, (self, method, arguments) -> {
            Object result = invoke(real, method, arguments);
            if (result instanceof ReadEngine engine && engine.answersAtOnce()) {
                return waiting(engine, catchUp);
            }
            return result instanceof Decorator inherited ? waiting(inherited, catchUp) : result;
        });
    }

    private static ReadEngine waiting(ReadEngine real, Runnable catchUp) {
        return proxy(ReadEngine.class, (self, method, arguments) -> switch (method.getName()) {
            case "answersAtOnce", "detailed" -> invoke(real, method, arguments);
            // It follows a write on the store's I/O thread, which the mirror needs in order to catch up.
            case "climb" ->
                CompletableFuture.runAsync(catchUp, task -> new Thread(task).start())
                        .thenCompose(caughtUp -> (CompletableFuture<?>) invoke(real, method, arguments));
            default -> {
                catchUp.run();
                yield invoke(real, method, arguments);
            }
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Object invoke(Object real, Method method, Object[] arguments) {
        try {
            return method.invoke(real, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.toString(), e);
        }
    }

    @Override
    protected boolean showsEdges() {
        return false;
    }
}
