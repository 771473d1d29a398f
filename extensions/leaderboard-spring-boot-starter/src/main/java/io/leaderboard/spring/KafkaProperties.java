package io.leaderboard.spring;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The consumer that feeds a pipeline.
 *
 * @param bootstrapServers Default: spring.kafka.bootstrap-servers.
 * @param topic The topic of actions.
 * @param group The consumer group, which also names its position in the store.
 * @param deadLetterTopic Where records go that do not count. Default: the topic's name and ".dead".
 * @param batchSize About how many records are scored together. Default: 5000.
 * @param maxRate The most records that this instance takes in a second. Default: no limit.
 * @param startAt Where a group starts that has no position in the topic, such as 2025-03-10T12:00:00Z. Default: the beginning.
 * @param properties Properties of Kafka's clients, on top of spring.kafka.properties.
 */
record KafkaProperties(
        @Nullable List<String> bootstrapServers,
        @Nullable String topic,
        @Nullable String group,
        @Nullable String deadLetterTopic,
        @Nullable Integer batchSize,
        @Nullable Integer maxRate,
        @Nullable String startAt,
        @DefaultValue Map<String, String> properties) {}
