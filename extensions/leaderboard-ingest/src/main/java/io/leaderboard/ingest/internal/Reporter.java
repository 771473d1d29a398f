package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.PipelineListener;
import io.leaderboard.internal.calls.Listeners;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the listener of drops. An unknown type is logged too, since it usually means a missing rule. */
public final class Reporter {
    private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);
    private static final int MAX_TYPES_LOGGED = 100;

    private final PipelineListener listener;
    private final Set<String> logged = ConcurrentHashMap.newKeySet();

    public Reporter(PipelineListener listener) {
        this.listener = listener;
    }

    void report(Drop drop) {
        if (drop.reason() == Drop.Reason.UNKNOWN_TYPE
                && logged.size() < MAX_TYPES_LOGGED
                && logged.add(drop.detail())) {
            LOG.warn("Dropping actions: {}", drop.detail());
        }
        Listeners.tell(() -> listener.onDrop(drop));
    }
}
