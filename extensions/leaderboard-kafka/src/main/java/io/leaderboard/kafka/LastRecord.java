package io.leaderboard.kafka;

import io.leaderboard.ingest.internal.Feed;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * Keeps the end and the leader epoch of the last stored record beside a checkpoint. A consumer that seeks there with the epoch has
 * the broker check that the partition was not truncated below it. The checkpoint itself would not do, because it can be behind
 * markers of transactions from a later epoch.
 */
final class LastRecord {
    private static final String END = "/end";
    private static final String EPOCH = "/epoch";

    private LastRecord() {}

    /** Returns what to store with the checkpoint that passes a lane's records. */
    static List<Map.Entry<String, Long>> notesOf(Lane lane) {
        if (lane.records.isEmpty()) {
            return List.of();
        }
        ConsumerRecord<byte[], byte[]> last = lane.records.get(lane.records.size() - 1);
        return last.leaderEpoch()
                .map(epoch -> List.of(
                        Map.entry(lane.source + END, last.offset() + 1),
                        Map.entry(lane.source + EPOCH, epoch.longValue())))
                .orElse(List.of());
    }

    static Optional<OffsetAndMetadata> read(Feed feed, String source) {
        List<Long> notes = feed.group().checkpoints(List.of(source + END, source + EPOCH));
        return notes.get(0) == 0
                ? Optional.empty()
                : Optional.of(new OffsetAndMetadata(notes.get(0), Optional.of(Math.toIntExact(notes.get(1))), ""));
    }
}
