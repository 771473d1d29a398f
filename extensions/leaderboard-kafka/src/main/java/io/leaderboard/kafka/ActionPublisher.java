package io.leaderboard.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.ingest.Action;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sends actions to a topic, keyed by member so that each member's stay in order. Thread-safe. */
public final class ActionPublisher implements AutoCloseable {
    /** The most that an idempotent producer allows. */
    private static final int REQUESTS_IN_FLIGHT = 5;

    private final KafkaProducer<byte[], byte[]> producer;
    private final String topic;
    private final Function<Action, byte[]> encoder;

    private ActionPublisher(Builder builder) {
        producer = builder.clients.producer(REQUESTS_IN_FLIGHT);
        topic = builder.topic;
        encoder = builder.encoder;
    }

    /** Starts a publisher, with servers such as {@code localhost:9092}. */
    public static Builder builder(String bootstrapServers, String topic) {
        return new Builder(bootstrapServers, topic);
    }

    /**
     * Sends an action. Blocks only while the topic is unknown or the producer's buffer is full, for ten seconds at most.
     *
     * @return completes, on the producer's I/O thread, once all in-sync replicas have the record; or fails with Kafka's
     *     exception, after which an action with an id is safe to send again
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    public CompletionStage<Void> publish(Action action) {
        CompletableFuture<Void> stored = new CompletableFuture<>();
        producer.send(
                new ProducerRecord<>(topic, action.member().getBytes(UTF_8), encoder.apply(action)),
                (metadata, failure) -> {
                    if (failure == null) {
                        stored.complete(null);
                    } else {
                        stored.completeExceptionally(failure);
                    }
                });
        return stored;
    }

    /** Waits until everything published so far has its end. */
    public void flush() {
        producer.flush();
    }

    /** Flushes and disconnects. */
    @Override
    public void close() {
        producer.close();
    }

    /** Defines a publisher. Not thread-safe. */
    public static final class Builder {
        private final Clients clients;
        private final String topic;
        private Function<Action, byte[]> encoder = ActionJson::write;

        private Builder(String bootstrapServers, String topic) {
            clients = new Clients(bootstrapServers);
            this.topic = Clients.checkTopic(topic);
        }

        /** Sets a property of Kafka's producer, such as {@code security.protocol}. Those that durability rests on are refused. */
        public Builder property(String name, Object value) {
            clients.set(name, value);
            return this;
        }

        /** Sets how an action becomes a record's value. The default is JSON. */
        public Builder encoder(Function<Action, byte[]> encoder) {
            this.encoder = requireNonNull(encoder, "encoder");
            return this;
        }

        /** Returns the publisher, which connects in the background. */
        public ActionPublisher build() {
            return new ActionPublisher(this);
        }
    }
}
