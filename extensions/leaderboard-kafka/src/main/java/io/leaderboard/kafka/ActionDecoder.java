package io.leaderboard.kafka;

import io.leaderboard.LeaderboardException;
import io.leaderboard.ingest.Action;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Reads a record as an action. */
@FunctionalInterface
public interface ActionDecoder {
    /**
     * Returns the decoder of what {@link ActionPublisher} writes by default.
     *
     * <p>Only {@code type} and {@code member} are required, and unknown fields are ignored. Ids may be whole numbers, and
     * {@code amount} may be a string.
     */
    static ActionDecoder json() {
        return ActionJson.DECODER;
    }

    /**
     * Returns the record's action. One without a time gets the record's timestamp. The record's key and value can be null.
     * A {@link StackOverflowError} makes the record a dead letter. Any other {@link Error} stops the consumer, which reports
     * it and leaves its partitions to the rest of the group.
     *
     * @throws Exception to send the record to the dead-letter topic; a {@link LeaderboardException} has it tried again later instead
     */
    Action decode(ConsumerRecord<byte[], byte[]> record) throws Exception;
}
