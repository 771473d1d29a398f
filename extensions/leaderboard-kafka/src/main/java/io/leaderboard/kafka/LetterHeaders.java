package io.leaderboard.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.internal.Dropped;
import java.time.Instant;
import java.util.Iterator;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/** The headers of a dead letter, which still describe its original when the letter is published again. */
final class LetterHeaders {
    private static final String PREFIX = "leaderboard.";

    private LetterHeaders() {}

    static Header of(String name, Object value) {
        return new RecordHeader(PREFIX + name, value.toString().getBytes(UTF_8));
    }

    /**
     * Gives the action of a dead letter its original's time, and limits it to the write that did not count. It also gets
     * an id, because the same letter can appear twice.
     */
    static Action restore(Action action, ConsumerRecord<byte[], byte[]> record) {
        if (record.headers().lastHeader(PREFIX + "offset") == null) {
            return action;
        }
        Action restored = first(record, "only")
                .map(write -> action.attribute(Dropped.ONLY, write))
                .orElse(action);
        long millis = first(record, "timestamp").map(Long::parseLong).orElse(-1L);
        if (action.time().isEmpty() && millis >= 0) {
            restored = restored.at(Instant.ofEpochMilli(millis));
        }
        String origin = Stream.of("topic", "partition", "offset", "timestamp")
                .map(name -> first(record, name).orElse(""))
                .collect(Collectors.joining(" "));
        return action.id().isPresent()
                ? restored
                : restored.id(UUID.nameUUIDFromBytes(origin.getBytes(UTF_8)).toString());
    }

    /** A letter that is dropped again gets a second set of headers after the first. */
    private static Optional<String> first(ConsumerRecord<byte[], byte[]> record, String name) {
        Iterator<Header> found = record.headers().headers(PREFIX + name).iterator();
        return found.hasNext()
                ? Optional.ofNullable(found.next().value()).map(value -> new String(value, UTF_8))
                : Optional.empty();
    }
}
