package io.leaderboard.micrometer;

import static java.util.Objects.requireNonNull;

import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.PipelineListener;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** Counts the actions that pipelines drop, and the changes of their rule files. Give it to a pipeline's builder. */
public final class PipelineMetricsListener implements PipelineListener {
    private final Map<Drop.Reason, Counter> drops = new EnumMap<>(Drop.Reason.class);
    private final Counter reloaded;
    private final Counter broken;

    /** Makes a listener that records in this registry. */
    public PipelineMetricsListener(MeterRegistry registry) {
        for (Drop.Reason reason : Drop.Reason.values()) {
            drops.put(
                    reason,
                    Counter.builder("leaderboard.actions.dropped")
                            .description("Actions that did not count, as a whole or on one board")
                            .tag("reason", reason.name().toLowerCase(Locale.ROOT))
                            .register(registry));
        }
        reloaded = changes(registry, "reloaded");
        broken = changes(registry, "broken");
    }

    private static Counter changes(MeterRegistry registry, String outcome) {
        return Counter.builder("leaderboard.rules.changes")
                .description("Changes of a rule file")
                .tag("outcome", outcome)
                .register(registry);
    }

    @Override
    public void onDrop(Drop drop) {
        requireNonNull(drops.get(drop.reason())).increment();
    }

    @Override
    public void onRulesReloaded() {
        reloaded.increment();
    }

    @Override
    public void onRulesBroken(String problem) {
        broken.increment();
    }
}
