package io.leaderboard.kafka;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.internal.Feed;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Decodes and scores what has been polled. */
record Batches(Feed feed, ActionDecoder decoder, DeadLetters deadLetters) {
    void store(List<Lane> lanes) {
        List<Feed.Stretch> stretches = lanes.stream()
                .map(lane -> new Feed.Stretch(
                        lane.source, lane.checkpoint, lane.polled, decode(lane), LastRecord.notesOf(lane)))
                .toList();
        feed.write(stretches, deadLetters::flush);
    }

    private List<Feed.Entry> decode(Lane lane) {
        List<Feed.Entry> entries = new ArrayList<>(lane.records.size());
        for (ConsumerRecord<byte[], byte[]> record : lane.records) {
            try {
                Action action = LetterHeaders.restore(
                        requireNonNull(decoder.decode(record), "the decoder returned null"), record);
                // The clock would put a replayed record into another period.
                Action timed = action.time().isPresent() || record.timestamp() < 0
                        ? action
                        : action.at(Instant.ofEpochMilli(record.timestamp()));
                entries.add(new Feed.Entry(record.offset(), timed, drop -> deadLetters.add(record, drop)));
            } catch (LeaderboardException tryLater) {
                throw tryLater;
            } catch (Exception | StackOverflowError e) {
                // An overflow comes from a deeply nested record, which would stop every consumer in turn.
                String cause = e instanceof IllegalArgumentException ? String.valueOf(e.getMessage()) : e.toString();
                feed.unreadable(lane.source, record.offset(), cause, drop -> deadLetters.add(record, drop));
            }
        }
        return entries;
    }
}
