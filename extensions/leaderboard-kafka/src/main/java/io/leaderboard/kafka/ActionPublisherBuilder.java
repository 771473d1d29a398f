package io.leaderboard.kafka;

import static java.util.Objects.requireNonNull;

import io.leaderboard.ingest.Action;
import java.util.function.Function;

/** Defines an {@link ActionPublisher}. Not thread-safe. */
public final class ActionPublisherBuilder {
    /** The most that an idempotent producer allows. */
    private static final int REQUESTS_IN_FLIGHT = 5;

    private final Clients clients;
    private final String topic;
    private Function<Action, byte[]> encoder = ActionJson::write;

    ActionPublisherBuilder(String bootstrapServers, String topic) {
        clients = new Clients(bootstrapServers);
        this.topic = Clients.checkTopic(topic);
    }

    /** Sets a property of Kafka's producer, such as {@code security.protocol}. Those that durability rests on are refused. */
    public ActionPublisherBuilder property(String name, Object value) {
        clients.set(name, value);
        return this;
    }

    /** Sets how an action becomes a record's value. The default is JSON. */
    public ActionPublisherBuilder encoder(Function<Action, byte[]> encoder) {
        this.encoder = requireNonNull(encoder, "encoder");
        return this;
    }

    /** Returns the publisher, which connects in the background. */
    public ActionPublisher build() {
        return new ActionPublisher(clients.producer(REQUESTS_IN_FLIGHT), topic, encoder);
    }
}
