package io.leaderboard.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** What the brokers say about the consumed topic. */
record Topic(Admin admin, String name) {
    /** @param id tells this topic from an earlier one of the same name, whose offsets it uses again */
    record Description(String id, int partitions) {}

    String id() {
        return describe().id();
    }

    String clusterId() {
        return String.valueOf(Clients.await(admin.describeCluster().clusterId(), "describe the cluster"));
    }

    /** Returns false if the brokers say that a group has no consumers. */
    boolean mayHaveMembers(String group) {
        try {
            return Clients.await(
                            admin.describeConsumerGroups(List.of(group)).all(), "describe the group '" + group + "'")
                    .values()
                    .stream()
                    .anyMatch(described -> !described.members().isEmpty());
        } catch (KafkaException e) {
            if (e.getCause() instanceof GroupIdNotFoundException || e.getCause() instanceof AuthorizationException) {
                return e.getCause() instanceof AuthorizationException;
            }
            throw e;
        }
    }

    Description describe() {
        TopicDescription described = requireNonNull(
                Clients.await(admin.describeTopics(List.of(name)).allTopicNames(), "describe the topic '" + name + "'")
                        .get(name));
        Uuid id = described.topicId();
        if (id.equals(Uuid.ZERO_UUID)) {
            throw new IllegalStateException(
                    "the topic '" + name + "' has no id; the brokers must be of Kafka 2.8 or later");
        }
        return new Description(id.toString(), described.partitions().size());
    }

    Map<TopicPartition, Long> beginnings(Set<TopicPartition> partitions) {
        Map<TopicPartition, Long> found = new HashMap<>();
        ask(partitions, OffsetSpec.earliest(), IsolationLevel.READ_COMMITTED)
                .forEach((partition, answer) -> found.put(partition, await(partition, answer)));
        return found;
    }

    /**
     * Does not wait. Each partition is answered on its own, so one without a leader delays no other. The ends include
     * the records that wait behind an open transaction.
     */
    Map<TopicPartition, Future<Long>> askForEnds(Set<TopicPartition> partitions) {
        return ask(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
    }

    long beginning(TopicPartition partition) {
        return offset(partition, OffsetSpec.earliest());
    }

    long end(TopicPartition partition) {
        return offset(partition, OffsetSpec.latest());
    }

    /** Returns the offset of the first record from a time on, or else the end. */
    long offsetAt(TopicPartition partition, Instant time) {
        // The end comes first, so that a record that arrives in between is not passed over.
        long end = end(partition);
        long found = offset(partition, OffsetSpec.forTimestamp(time.toEpochMilli()));
        return found >= 0 ? found : end;
    }

    private long offset(TopicPartition partition, OffsetSpec which) {
        return await(
                partition,
                requireNonNull(ask(Set.of(partition), which, IsolationLevel.READ_COMMITTED)
                        .get(partition)));
    }

    private Map<TopicPartition, Future<Long>> ask(
            Set<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
        if (partitions.isEmpty()) {
            return Map.of();
        }
        ListOffsetsResult result = admin.listOffsets(
                partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> which)),
                new ListOffsetsOptions(isolation).timeoutMs(Clients.PATIENCE_MILLIS));
        return partitions.stream()
                .collect(Collectors.toMap(
                        partition -> partition,
                        partition -> result.partitionResult(partition).thenApply(found -> found.offset())));
    }

    private static long await(TopicPartition partition, Future<Long> offset) {
        return Clients.await(offset, "list the offsets of " + partition);
    }
}
