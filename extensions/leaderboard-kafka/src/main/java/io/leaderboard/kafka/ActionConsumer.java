package io.leaderboard.kafka;

import static java.util.Objects.requireNonNull;

import io.leaderboard.ingest.Pipeline;
import io.leaderboard.ingest.internal.Feed;
import io.leaderboard.internal.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a topic to a {@link Pipeline}, on a thread of its own. Start more with the same group, here or elsewhere, to share
 * the topic's partitions. Thread-safe.
 *
 * <pre>{@code
 * ActionConsumer consumer = ActionConsumer.builder("localhost:9092", "actions", "hot-list").start(pipeline);
 * }</pre>
 *
 * <p>A record counts once on each board, through crashes, rebalances and a store that loses writes, because the position in
 * the topic is kept in the store, with the scores. Kafka's committed offsets only inform its tools: resetting them has no
 * effect. A new group starts at the beginning, which rebuilds an empty board.
 */
public final class ActionConsumer implements AutoCloseable {
    /** What a consumer is doing. */
    public enum State {
        /** It is scoring records or waiting for them. */
        RUNNING,
        /** The store or the broker has failed. It stays in the group and keeps trying. */
        PAUSED,
        /** It has been closed, or has met a {@link #failure()} that waiting cannot cure. */
        STOPPED
    }

    private final Gauges gauges;
    private final PollLoop loop;
    private final Thread thread;

    private ActionConsumer(Gauges gauges, PollLoop loop, String topic) {
        this.gauges = gauges;
        this.loop = loop;
        thread = new Thread(loop, "leaderboard-kafka-" + topic);
    }

    /** Starts the definition of a consumer, with servers such as {@code localhost:9092}. */
    public static Builder builder(String bootstrapServers, String topic, String group) {
        return new Builder(bootstrapServers, topic, group);
    }

    /** Returns what it is doing. */
    public State state() {
        return gauges.state;
    }

    /** Returns why it is paused or has stopped by itself. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(gauges.failure);
    }

    /**
     * Returns how many offsets of its partitions are yet to be stored. That is 0 while it has none, as just after the start
     * or in a rebalance. The topic's end is looked up once a second, also during a pause.
     */
    public long lag() {
        return gauges.lag;
    }

    /** Returns how many records it has finished, replayed ones included. */
    public long consumed() {
        return gauges.consumed.get();
    }

    /** Returns how many records it has written to the dead-letter topic. */
    public long deadLetters() {
        return gauges.deadLetters.get();
    }

    /** Returns how often it has gone back in a partition because the store had lost writes. */
    public long replays() {
        return gauges.replays.get();
    }

    /** Finishes the batch under way and leaves the group. Close the store afterwards. */
    @Override
    public void close() {
        loop.stop();
        try {
            if (!Thread.currentThread().equals(thread)) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Defines a consumer. Not thread-safe. */
    public static final class Builder {
        private final Clients clients;
        private final String topic;
        private final String group;
        private String deadLetterTopic;
        private ActionDecoder decoder = ActionDecoder.json();
        private int batchSize = 5_000;
        private int maxRate = Integer.MAX_VALUE;
        private @Nullable Instant start;

        private Builder(String bootstrapServers, String topic, String group) {
            clients = new Clients(bootstrapServers);
            this.topic = Clients.checkTopic(topic);
            this.group = Limits.checkText("a group's name", group);
            deadLetterTopic = topic + ".dead";
        }

        /** Sets a property of Kafka's consumer, admin client and dead-letter producer. Those that exactness rests on are refused. */
        public Builder property(String name, Object value) {
            clients.set(name, value);
            return this;
        }

        /** Sets how records are read. The default is {@link ActionDecoder#json()}. */
        public Builder decoder(ActionDecoder decoder) {
            this.decoder = requireNonNull(decoder, "decoder");
            return this;
        }

        /** Sets where records go that do not count. The default is the topic's name and {@code .dead}. It is created if it is missing. */
        public Builder deadLetterTopic(String name) {
            if (Clients.checkTopic(name).equals(topic)) {
                throw new IllegalArgumentException(
                        "deadLetterTopic must not be the topic that is consumed, '" + topic + "'");
            }
            deadLetterTopic = name;
            return this;
        }

        /** Sets about how many records are scored together, up to 100,000. The default is 5,000. A batch waits 100 ms at most to fill. */
        public Builder batchSize(int records) {
            Limits.checkRange("batchSize", records, 1, 100_000);
            batchSize = records;
            return this;
        }

        /** Caps the records a second that this consumer takes, to spare the store during a backlog. By default there is no cap. */
        public Builder maxRate(int recordsPerSecond) {
            Limits.checkRange("maxRate", recordsPerSecond, 1, Integer.MAX_VALUE);
            maxRate = recordsPerSecond;
            return this;
        }

        /** Has a group without a position start at the records of this past time. The default is the topic's beginning. */
        public Builder startAt(Instant time) {
            if (requireNonNull(time, "time").isBefore(Instant.EPOCH)) {
                throw new IllegalArgumentException("startAt must not be before 1970, but is " + time);
            }
            start = time;
            return this;
        }

        /** Starts the consumer, which connects in the background. */
        public ActionConsumer start(Pipeline pipeline) {
            Feed feed = new Feed(pipeline, group);
            Clients.checkTopic(deadLetterTopic);
            Pace pace = new Pace(maxRate, batchSize);
            Gauges gauges = new Gauges();
            List<Runnable> closers = new ArrayList<>();
            try {
                Admin admin = clients.admin();
                closers.add(() -> admin.close(Duration.ZERO));
                // On a topic that has just been created, a second request can pass the first and leave it stuck.
                KafkaProducer<byte[], byte[]> producer = clients.producer(1);
                closers.add(() -> producer.close(Duration.ofSeconds(10)));
                KafkaConsumer<byte[], byte[]> consumer = clients.consumer(group, pace.batchSize());
                closers.add(0, consumer::close);
                Lanes lanes = new Lanes(consumer, new Topic(admin, topic), feed, start, gauges);
                Batches batches = new Batches(feed, decoder, new DeadLetters(producer, admin, deadLetterTopic, gauges));
                ActionConsumer started = new ActionConsumer(
                        gauges, new PollLoop(consumer, lanes, batches, pace, gauges, closers), topic);
                consumer.subscribe(List.of(topic), lanes);
                started.thread.start();
                return started;
            } catch (RuntimeException e) {
                closers.forEach(Runnable::run);
                throw e;
            }
        }
    }
}
