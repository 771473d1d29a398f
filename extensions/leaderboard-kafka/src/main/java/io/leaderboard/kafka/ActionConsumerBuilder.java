package io.leaderboard.kafka;

import static java.util.Objects.requireNonNull;

import io.leaderboard.ingest.Pipeline;
import io.leaderboard.ingest.internal.Feed;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.jspecify.annotations.Nullable;

/** Defines an {@link ActionConsumer}. Not thread-safe. */
public final class ActionConsumerBuilder {
    private final Clients clients;
    private final String topic;
    private final String group;
    private String deadLetterTopic;
    private ActionDecoder decoder = ActionDecoder.json();
    private int batchSize = 5_000;
    private int maxRate = Integer.MAX_VALUE;
    private @Nullable Instant start;

    ActionConsumerBuilder(String bootstrapServers, String topic, String group) {
        clients = new Clients(bootstrapServers);
        this.topic = Clients.checkTopic(topic);
        this.group = Limits.checkText("a group's name", group);
        deadLetterTopic = topic + ".dead";
    }

    /**
     * Sets a property of Kafka's consumer, admin client and dead-letter producer. Those that exactness rests on are refused.
     *
     * <p>Kafka's client itself calls the plug-ins that a property names, such as interceptors. The library cannot protect the client's
     * threads from them.
     */
    public ActionConsumerBuilder property(String name, Object value) {
        clients.set(name, value);
        return this;
    }

    /** Sets how records are read. The default is {@link ActionDecoder#json()}. */
    public ActionConsumerBuilder decoder(ActionDecoder decoder) {
        this.decoder = requireNonNull(decoder, "decoder");
        return this;
    }

    /**
     * Sets where records go that do not count. The default is the topic's name and {@code .dead}. It is created if it is missing.
     *
     * <p>If only some of a record's writes are refused, each gets a dead letter of its own, and {@code leaderboard.only} names the
     * write. That name is a header, and with the default decoder also a field of the JSON. A letter that is published again gets its
     * original's time and an id from the headers, if it has none. So it counts once within the board's {@code eventIdRetention}. No
     * dead letter is lost in a crash, but one can appear twice. If a record is too large to copy, its letter has only the reason and
     * the origin.
     */
    public ActionConsumerBuilder deadLetterTopic(String name) {
        if (Clients.checkTopic(name).equals(topic)) {
            throw new IllegalArgumentException(
                    "deadLetterTopic must not be the topic that is consumed, '" + topic + "'");
        }
        deadLetterTopic = name;
        return this;
    }

    /** Sets about how many records are scored together, up to 100,000. The default is 5,000. A batch waits 100 ms at most to fill. */
    public ActionConsumerBuilder batchSize(int records) {
        Limits.checkRange("batchSize", records, 1, 100_000);
        batchSize = records;
        return this;
    }

    /** Caps the records a second that this consumer takes, to spare the store during a backlog. By default there is no cap. */
    public ActionConsumerBuilder maxRate(int recordsPerSecond) {
        Limits.checkRange("maxRate", recordsPerSecond, 1, Integer.MAX_VALUE);
        maxRate = recordsPerSecond;
        return this;
    }

    /**
     * Has a group without a position in this topic start at the records of this past time. The default is the topic's
     * beginning. A group that has fed its boards from another topic, such as the original of a mirror, needs it.
     */
    public ActionConsumerBuilder startAt(Instant time) {
        if (requireNonNull(time, "time").isBefore(Instant.EPOCH)) {
            throw new IllegalArgumentException("startAt must not be before 1970, but is " + time);
        }
        start = time.truncatedTo(ChronoUnit.MILLIS);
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
            Topic source = new Topic(admin, topic);
            Registration registration = new Registration(feed.group(), source, group, start);
            Lanes lanes = new Lanes(consumer, source, feed, registration, gauges);
            Batches batches = new Batches(
                    feed,
                    decoder,
                    new DeadLetters(producer, admin, deadLetterTopic, decoder.equals(ActionDecoder.json()), gauges));
            ActionConsumer started =
                    new ActionConsumer(gauges, new PollLoop(consumer, lanes, batches, pace, gauges, closers), topic);
            consumer.subscribe(List.of(topic), lanes);
            started.start();
            return started;
        } catch (RuntimeException | Error e) {
            closers.forEach(Runnable::run);
            throw e;
        }
    }
}
