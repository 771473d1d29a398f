package io.leaderboard.internal.maintenance;

import io.leaderboard.RankEntry;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The standings of a handler that goes on after a checkpoint. A plain stream of the remaining entries would make
 * {@code limit(3)} choose three more winners. So the steps that choose entries are collected, and if one of them counts,
 * they all run on the whole standings before the finished entries are left out.
 *
 * @param isDone tells whether an entry is at or before the checkpoint
 */
record ResumedStandings(
        Supplier<Stream<RankEntry>> whole,
        Supplier<Stream<RankEntry>> remaining,
        Predicate<RankEntry> isDone,
        List<Step> steps)
        implements InvocationHandler {
    private static final Set<String> POSITIONAL =
            Set.of("limit", "skip", "findFirst", "findAny", "takeWhile", "dropWhile");
    private static final Set<String> CHOOSING =
            Set.of("limit", "skip", "takeWhile", "dropWhile", "filter", "sequential");

    private record Step(Method method, Object @Nullable [] arguments) {
        Object applyTo(Object stream) throws Throwable {
            try {
                return method.invoke(stream, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause() == null ? e : e.getCause();
            }
        }
    }

    /** Once entries are mapped or sorted, nothing tells which of them are finished, so counting them is refused. */
    private record Derived(Object stream) implements InvocationHandler {
        @Override
        public Object invoke(Object self, Method method, Object @Nullable [] arguments) throws Throwable {
            if (method.getName().equals("limit") || method.getName().equals("skip")) {
                throw new IllegalStateException("the standings go on after a checkpoint, so " + method.getName()
                        + " would count from there; call it on standings() before any other step than filter");
            }
            return guarded(method, new Step(method, arguments).applyTo(stream));
        }
    }

    @SuppressWarnings("unchecked")
    Stream<RankEntry> stream() {
        return (Stream<RankEntry>) proxy(Stream.class, this);
    }

    @Override
    @SuppressWarnings("unchecked")
    public Object invoke(Object self, Method method, Object @Nullable [] arguments) throws Throwable {
        List<Step> all = new ArrayList<>(steps);
        all.add(new Step(method, arguments));
        if (CHOOSING.contains(method.getName())) {
            return new ResumedStandings(whole, remaining, isDone, all).stream();
        }
        boolean fromTop = all.stream().anyMatch(step -> POSITIONAL.contains(step.method.getName()));
        Stream<RankEntry> chosen = (fromTop ? whole : remaining).get();
        for (Step step : steps) {
            chosen = (Stream<RankEntry>) step.applyTo(chosen);
        }
        if (method.getName().startsWith("find")) {
            chosen = chosen.limit(1);
        }
        return guarded(method, new Step(method, arguments).applyTo(fromTop ? chosen.filter(isDone.negate()) : chosen));
    }

    private static Object guarded(Method method, Object result) {
        return BaseStream.class.isAssignableFrom(method.getReturnType())
                ? proxy(result instanceof Stream ? Stream.class : method.getReturnType(), new Derived(result))
                : result;
    }

    private static Object proxy(Class<?> type, InvocationHandler handler) {
        return Proxy.newProxyInstance(ResumedStandings.class.getClassLoader(), new Class<?>[] {type}, handler);
    }
}
