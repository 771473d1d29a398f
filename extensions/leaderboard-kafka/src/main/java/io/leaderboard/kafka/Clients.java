package io.leaderboard.kafka;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes Kafka's clients from the user's properties. The library's defaults give way to those; what exactness needs does not. */
final class Clients {
    static final int PATIENCE_MILLIS = 10_000;

    private static final Pattern TOPIC = Pattern.compile("[A-Za-z0-9._-]{1,249}");
    private static final Set<String> RESERVED = Set.of(
            "bootstrap.servers",
            "group.id",
            "enable.auto.commit",
            "auto.offset.reset",
            "isolation.level",
            "max.poll.records",
            "enable.idempotence",
            "acks",
            "transactional.id",
            "key.serializer",
            "value.serializer",
            "key.deserializer",
            "value.deserializer");

    private final String servers;
    private final Map<String, Object> properties = new HashMap<>();

    Clients(String servers) {
        this.servers = requireNonNull(servers, "bootstrapServers");
    }

    static String checkTopic(String topic) {
        if (!TOPIC.matcher(requireNonNull(topic, "topic")).matches()) {
            throw new IllegalArgumentException(
                    "a topic's name must be 1 to 249 ASCII letters, digits, '.', '_' or '-', but is '" + topic + "'");
        }
        return topic;
    }

    void set(String name, Object value) {
        if (RESERVED.contains(name)) {
            throw new IllegalArgumentException(
                    "the property " + name + " is set by the library, and cannot be changed");
        }
        properties.put(name, requireNonNull(value, name));
    }

    KafkaProducer<byte[], byte[]> producer(int requestsInFlight) {
        return new KafkaProducer<>(
                with(Map.of(
                        "max.block.ms",
                        PATIENCE_MILLIS,
                        "enable.idempotence",
                        true,
                        "acks",
                        "all",
                        "max.in.flight.requests.per.connection",
                        requestsInFlight)),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    KafkaConsumer<byte[], byte[]> consumer(String group, int maxRecords) {
        return new KafkaConsumer<>(
                with(Map.of(
                        "group.id",
                        group,
                        "enable.auto.commit",
                        false,
                        "auto.offset.reset",
                        "none",
                        "isolation.level",
                        "read_committed",
                        "max.poll.records",
                        maxRecords,
                        "allow.auto.create.topics",
                        false,
                        "default.api.timeout.ms",
                        PATIENCE_MILLIS,
                        "fetch.max.wait.ms",
                        100,
                        // Periods wait for a new partition, so the group should soon learn of it.
                        "metadata.max.age.ms",
                        30_000)),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
    }

    Admin admin() {
        return Admin.create(with(Map.of()));
    }

    /** Waits for a broker's answer, well within the time that a consumer may go without polling. */
    static <T> T await(Future<T> answer, String what) {
        try {
            return answer.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw new KafkaException("cannot " + what + ": " + e.getCause(), e.getCause());
        } catch (TimeoutException e) {
            throw new KafkaException("cannot " + what + ": no answer within " + PATIENCE_MILLIS + " ms", e);
        }
    }

    private Map<String, Object> with(Map<String, Object> defaults) {
        Map<String, Object> all = new HashMap<>(defaults);
        all.putAll(properties);
        all.put("bootstrap.servers", servers);
        return all;
    }
}
