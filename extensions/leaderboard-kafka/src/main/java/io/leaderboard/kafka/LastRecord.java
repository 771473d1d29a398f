package io.leaderboard.kafka;

import io.leaderboard.ingest.internal.Feed;
import io.leaderboard.internal.spi.shared.Checkpoints;
import java.util.List;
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
    static List<Checkpoints.Move> notesOf(Lane lane) {
        if (lane.records.isEmpty()) {
            return List.of();
        }
        ConsumerRecord<byte[], byte[]> last = lane.records.get(lane.records.size() - 1);
        return last.leaderEpoch()
                .map(epoch -> List.of(
                        new Checkpoints.Move(lane.source + END, 0, last.offset() + 1),
                        new Checkpoints.Move(lane.source + EPOCH, 0, epoch)))
                .orElse(List.of());
    }

    static Optional<OffsetAndMetadata> read(Feed feed, String source) {
        List<Long> notes = feed.checkpoints(List.of(source + END, source + EPOCH));
        return notes.get(0) == 0
                ? Optional.empty()
                : Optional.of(new OffsetAndMetadata(notes.get(0), Optional.of(Math.toIntExact(notes.get(1))), ""));
    }
}
