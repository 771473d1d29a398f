package io.leaderboard.kafka;

import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.internal.Dropped;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Copies records that did not count to a topic, with the reason in headers. A letter is kept until the topic has it. */
final class DeadLetters {
    private static final Logger LOG = LoggerFactory.getLogger(ActionConsumer.class);
    private static final int MAX_DETAIL_CHARS = 1_000;

    /** A batch that is tried again finds the same drops, which should not pile up. */
    private record Cause(String topic, int partition, long offset, Drop.Reason reason, String detail, String write) {}

    private final KafkaProducer<byte[], byte[]> producer;
    private final Admin admin;
    private final String topic;
    private final boolean json;
    private final Gauges gauges;
    private final Map<Cause, ConsumerRecord<byte[], byte[]>> unsent = new LinkedHashMap<>();
    private boolean topicExists;

    DeadLetters(KafkaProducer<byte[], byte[]> producer, Admin admin, String topic, boolean json, Gauges gauges) {
        this.json = json;
        this.producer = producer;
        this.admin = admin;
        this.topic = topic;
        this.gauges = gauges;
    }

    /** A producer's repeat has counted once, so it is no dead letter. */
    void add(ConsumerRecord<byte[], byte[]> record, Dropped drop) {
        if (drop.reason() != Drop.Reason.DUPLICATE) {
            String detail = drop.detail().substring(0, Math.min(drop.detail().length(), MAX_DETAIL_CHARS));
            unsent.put(
                    new Cause(record.topic(), record.partition(), record.offset(), drop.reason(), detail, drop.write()),
                    record);
        }
    }

    void flush() {
        if (unsent.isEmpty()) {
            return;
        }
        if (!topicExists) {
            createTopic();
        }
        topicExists = false;
        // Fails once for a topic that cannot be reached, where each send would wait on its own.
        List<PartitionInfo> partitions = producer.partitionsFor(topic);
        Map<Cause, Future<RecordMetadata>> sent = new LinkedHashMap<>();
        unsent.forEach((cause, record) ->
                sent.put(cause, producer.send(whole(cause, record, partitionFor(cause, partitions)))));
        sent.forEach((cause, answer) -> {
            await(cause, answer);
            unsent.remove(cause);
            gauges.deadLetters.incrementAndGet();
        });
        topicExists = true;
    }

    private void await(Cause cause, Future<RecordMetadata> answer) {
        String what = "write to the dead-letter topic '" + topic + "'";
        try {
            Clients.await(answer, what);
        } catch (KafkaException e) {
            if (!(e.getCause() instanceof RecordTooLargeException)) {
                throw e;
            }
            Clients.await(
                    producer.send(new ProducerRecord<byte[], byte[]>(topic, null, null, null, null, headers(cause))),
                    what);
        }
    }

    private void createTopic() {
        try {
            Clients.await(
                    admin.createTopics(List.of(new NewTopic(topic, Optional.empty(), Optional.empty())))
                            .all(),
                    "create '" + topic + "'");
        } catch (KafkaException e) {
            LOG.debug("The dead-letter topic exists, or this user may not create it", e);
        }
    }

    /** Null leaves the choice to the producer, which goes by the key even to a partition without a leader. */
    private static @Nullable Integer partitionFor(Cause cause, List<PartitionInfo> partitions) {
        List<PartitionInfo> led = partitions.stream()
                .filter(partition -> partition.leader() != null)
                .toList();
        if (led.isEmpty() || led.size() == partitions.size()) {
            return null;
        }
        return led.get(cause.partition() % led.size()).partition();
    }

    private ProducerRecord<byte[], byte[]> whole(
            Cause cause, ConsumerRecord<byte[], byte[]> record, @Nullable Integer partition) {
        List<Header> headers = new ArrayList<>(List.of(record.headers().toArray()));
        headers.addAll(headers(cause));
        headers.add(LetterHeaders.of("timestamp", record.timestamp()));
        // Tools that copy records often leave out the headers.
        byte[] value =
                json && !cause.write().isEmpty() ? ActionJson.limitedTo(cause.write(), record.value()) : record.value();
        return new ProducerRecord<>(topic, partition, null, record.key(), value, headers);
    }

    private static List<Header> headers(Cause cause) {
        List<Header> headers = new ArrayList<>(List.of(
                LetterHeaders.of("reason", cause.reason()),
                LetterHeaders.of("detail", cause.detail()),
                LetterHeaders.of("topic", cause.topic()),
                LetterHeaders.of("partition", cause.partition()),
                LetterHeaders.of("offset", cause.offset())));
        if (!cause.write().isEmpty()) {
            headers.add(LetterHeaders.of("only", cause.write()));
        }
        return headers;
    }
}
