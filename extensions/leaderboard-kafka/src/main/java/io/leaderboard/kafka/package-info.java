/** Actions through Kafka: {@link io.leaderboard.kafka.ActionPublisher} and {@link io.leaderboard.kafka.ActionConsumer}. */
@NullMarked
package io.leaderboard.kafka;

import org.jspecify.annotations.NullMarked;
