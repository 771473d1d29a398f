package io.leaderboard.micrometer;

import static java.util.Objects.requireNonNull;

import io.leaderboard.kafka.ActionConsumer;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The lag, state and counts of a Kafka consumer. Reading them does no I/O. */
public final class ConsumerMetrics implements MeterBinder {
    private final ActionConsumer consumer;
    private final Tags tags;

    /**
     * Makes the meters of one consumer.
     *
     * @param name the value of the tag {@code consumer}
     */
    public ConsumerMetrics(String name, ActionConsumer consumer) {
        this.consumer = requireNonNull(consumer, "consumer");
        this.tags = Tags.of("consumer", name);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("leaderboard.kafka.lag", consumer::lag)
                .description("Offsets of this consumer's partitions that are yet to be stored")
                .tags(tags)
                .register(registry);
        for (ActionConsumer.State state : ActionConsumer.State.values()) {
            Gauge.builder("leaderboard.kafka.state", () -> consumer.state() == state ? 1 : 0)
                    .description("1 for the state that the consumer is in")
                    .tags(tags.and("state", state.name().toLowerCase(Locale.ROOT)))
                    .register(registry);
        }
        count(registry, "leaderboard.kafka.consumed", "Records finished", ActionConsumer::consumed);
        count(registry, "leaderboard.kafka.dead.letters", "Records that did not count", ActionConsumer::deadLetters);
        count(registry, "leaderboard.kafka.replays", "Rewinds after the store lost writes", ActionConsumer::replays);
    }

    private void count(MeterRegistry registry, String name, String about, ToDoubleFunction<ActionConsumer> count) {
        FunctionCounter.builder(name, consumer, count)
                .description(about)
                .tags(tags)
                .register(registry);
    }
}
