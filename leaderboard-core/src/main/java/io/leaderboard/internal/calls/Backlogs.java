package io.leaderboard.internal.calls;

import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;

/** Keeps one backlog for each executor, so that a stuck executor does not stop boards that use another. */
public final class Backlogs {
    private final int limit;
    private final Map<Executor, Backlog> byExecutor = new WeakHashMap<>();

    public Backlogs(int limit) {
        this.limit = limit;
    }

    public synchronized Backlog of(Executor executor) {
        return byExecutor.computeIfAbsent(executor, unused -> new Backlog(limit));
    }
}
