package io.leaderboard.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** What the brokers say about the consumed topic. */
record Topic(Admin admin, String name) {
    /** Returns what tells this topic from an earlier one of the same name, whose offsets it uses again. */
    String id() {
        Uuid id = requireNonNull(Clients.await(
                                admin.describeTopics(List.of(name)).allTopicNames(),
                                "describe the topic '" + name + "'")
                        .get(name))
                .topicId();
        if (id.equals(Uuid.ZERO_UUID)) {
            throw new IllegalStateException(
                    "the topic '" + name + "' has no id; the brokers must be of Kafka 2.8 or later");
        }
        return id.toString();
    }

    Map<TopicPartition, Long> beginnings(Set<TopicPartition> partitions) {
        return offsets(partitions, OffsetSpec.earliest());
    }

    Map<TopicPartition, Long> ends(Set<TopicPartition> partitions) {
        return offsets(partitions, OffsetSpec.latest());
    }

    /** Returns the offset of the first record from a time on, if there is one. */
    Optional<Long> offsetAt(TopicPartition partition, Instant time) {
        return Optional.ofNullable(offsets(Set.of(partition), OffsetSpec.forTimestamp(time.toEpochMilli()))
                        .get(partition))
                .filter(offset -> offset >= 0);
    }

    private Map<TopicPartition, Long> offsets(Set<TopicPartition> partitions, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> query =
                partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> which));
        return Clients.await(
                        admin.listOffsets(query, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                                .all(),
                        "list the offsets of '" + name + "'")
                .entrySet()
                .stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, found -> found.getValue().offset()));
    }
}
