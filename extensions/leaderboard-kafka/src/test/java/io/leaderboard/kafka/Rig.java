package io.leaderboard.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.ingest.Action;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.KafkaBroker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A topic of its own, by default on the shared broker. */
final class Rig implements AutoCloseable {
    final String servers;
    final String topic = "actions-" + UUID.randomUUID();
    final Admin admin;
    final KafkaProducer<byte[], byte[]> raw;
    final ActionPublisher publisher;

    Rig(int partitions) {
        this(KafkaBroker.shared());
        create(partitions);
    }

    /** Leaves it to the caller to create the topic. */
    Rig(KafkaBroker broker) {
        servers = broker.servers();
        admin = Admin.create(Map.of("bootstrap.servers", servers));
        raw = producer(Map.of());
        publisher = ActionPublisher.builder(servers, topic).build();
    }

    static ActionConsumerBuilder quick(ActionConsumerBuilder consumer) {
        return consumer.property("session.timeout.ms", 3_000).property("heartbeat.interval.ms", 200);
    }

    static Map<String, Long> scores(Ranking board) {
        return board.stream()
                .collect(Collectors.toMap(
                        RankEntry::member, entry -> entry.score().longValue()));
    }

    static String header(ConsumerRecord<byte[], byte[]> letter, String name) {
        return new String(letter.headers().lastHeader("leaderboard." + name).value(), UTF_8);
    }

    void create(int partitions) {
        create(new NewTopic(topic, partitions, (short) 1), partitions);
    }

    void create(NewTopic definition, int partitions) {
        Clients.await(admin.createTopics(List.of(definition)).all(), "create");
        // Answered once every partition has its leader. A first batch that comes sooner can stall an idempotent
        // producer.
        Await.until("the topic has leaders", () -> hasLeaders(definition.name(), partitions));
    }

    KafkaProducer<byte[], byte[]> producer(Map<String, Object> more) {
        Map<String, Object> properties = new HashMap<>(more);
        properties.put("bootstrap.servers", servers);
        return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    }

    ActionConsumerBuilder consumer(String group) {
        return quick(ActionConsumer.builder(servers, topic, topic + group));
    }

    void publish(List<Action> actions) {
        List<CompletableFuture<Void>> sent = actions.stream()
                .map(action -> publisher.publish(action).toCompletableFuture())
                .toList();
        sent.forEach(CompletableFuture::join);
    }

    void likes(int count) {
        publish(IntStream.range(0, count)
                .mapToObj(i -> Action.of("LIKE", "m" + i % 10))
                .toList());
    }

    void send(String value) {
        Clients.await(raw.send(new ProducerRecord<>(topic, value == null ? null : value.getBytes(UTF_8))), "send");
    }

    /** Deletes the records, as the topic's retention would. */
    void expireAll(int partitions) {
        Map<TopicPartition, RecordsToDelete> upToTheEnds = IntStream.range(0, partitions)
                .boxed()
                .collect(Collectors.toMap(i -> new TopicPartition(topic, i), i -> RecordsToDelete.beforeOffset(-1)));
        Clients.await(admin.deleteRecords(upToTheEnds).all(), "delete");
    }

    /** Returns how many of the topic's offsets a group has not committed. */
    long uncommitted(String group, int partitions) {
        return sumOfEnds(topic, partitions)
                - Clients.await(admin.listConsumerGroupOffsets(topic + group).partitionsToOffsetAndMetadata(), "list")
                        .values()
                        .stream()
                        .mapToLong(OffsetAndMetadata::offset)
                        .sum();
    }

    Set<String> busyMembers(String group) {
        return Clients.await(
                        admin.describeConsumerGroups(List.of(topic + group)).all(), "describe")
                .get(topic + group)
                .members()
                .stream()
                .filter(member -> !member.assignment().topicPartitions().isEmpty())
                .map(member -> member.consumerId())
                .collect(Collectors.toSet());
    }

    List<ConsumerRecord<byte[], byte[]>> deadLetters() {
        try (var reader = new KafkaConsumer<>(
                Map.<String, Object>of(
                        "bootstrap.servers", servers, "auto.offset.reset", "earliest", "fetch.max.wait.ms", 20),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer())) {
            TopicPartition dead = new TopicPartition(topic + ".dead", 0);
            reader.assign(List.of(dead));
            long end = reader.endOffsets(List.of(dead)).get(dead);
            List<ConsumerRecord<byte[], byte[]>> letters = new ArrayList<>();
            Await.until("the dead letters are read", () -> {
                reader.poll(Duration.ofMillis(50)).forEach(letters::add);
                return letters.size() >= end;
            });
            return letters;
        }
    }

    private long sumOfEnds(String name, int partitions) {
        Map<TopicPartition, OffsetSpec> query = IntStream.range(0, partitions)
                .boxed()
                .collect(Collectors.toMap(i -> new TopicPartition(name, i), i -> OffsetSpec.latest()));
        return Clients.await(
                        admin.listOffsets(query, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                                .all(),
                        "list")
                .values()
                .stream()
                .mapToLong(end -> end.offset())
                .sum();
    }

    private boolean hasLeaders(String name, int partitions) {
        try {
            sumOfEnds(name, partitions);
            return true;
        } catch (KafkaException notYet) {
            return false;
        }
    }

    @Override
    public void close() {
        publisher.close();
        raw.close();
        admin.close();
    }
}
