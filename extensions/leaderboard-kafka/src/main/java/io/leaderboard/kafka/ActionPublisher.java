package io.leaderboard.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.ingest.Action;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sends actions to a topic, keyed by member so that each member's stay in order. Thread-safe. */
public final class ActionPublisher implements AutoCloseable {
    private final KafkaProducer<byte[], byte[]> producer;
    private final String topic;
    private final Function<Action, byte[]> encoder;

    ActionPublisher(KafkaProducer<byte[], byte[]> producer, String topic, Function<Action, byte[]> encoder) {
        this.producer = producer;
        this.topic = topic;
        this.encoder = encoder;
    }

    /** Starts a publisher, with servers such as {@code localhost:9092}. */
    public static ActionPublisherBuilder builder(String bootstrapServers, String topic) {
        return new ActionPublisherBuilder(bootstrapServers, topic);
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
}
