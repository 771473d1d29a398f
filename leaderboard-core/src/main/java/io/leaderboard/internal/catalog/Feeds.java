package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ledger's records of the consumer groups that feed a board. They hold for all its partitions. */
public record Feeds(KnownRecords known) {
    /** The consumers write nothing while this lease of the board is held. */
    public static final String TRANSFER_LEASE = "transfer";

    /** Says up to what time a group has stored all of a topic. That is the epoch if no such time is known. */
    public record Status(String group, String topic, Instant storedUntil) {}

    public CompletableFuture<List<FeedRecord>> all() {
        return records()
                .all()
                .thenApply(all -> all.entrySet().stream()
                        .map(entry -> FeedRecord.parse(entry.getKey(), entry.getValue()))
                        .toList());
    }

    /** Returns the names of the groups, also of those whose records are damaged. */
    public CompletableFuture<List<String>> groups() {
        return records()
                .all()
                .thenApply(all -> all.keySet().stream()
                        .map(key -> Names.unescape(key.split("/", 2)[0]))
                        .distinct()
                        .toList());
    }

    /** Returns how far each group has come. It needs no running consumer to see that the store has lost writes. */
    public CompletableFuture<List<Status>> statuses() {
        return all().thenCompose(all -> Futures.map(all, this::statusOf));
    }

    /** Returns the checkpoint of each of the record's partitions, or the offset that the group must go back to. */
    public CompletableFuture<List<Long>> checkpointsOf(FeedRecord record) {
        List<String> sources = IntStream.range(0, record.partitions().size())
                .mapToObj(record.origin()::source)
                .toList();
        return resumeOffsets()
                .thenCompose(offsets -> known.board()
                        .backend()
                        .checkpoints()
                        .read(Names.escape(record.group()), sources)
                        .thenApply(stored -> IntStream.range(0, sources.size())
                                .mapToObj(i ->
                                        Math.min(stored.get(i), offsets.getOrDefault(sources.get(i), Long.MAX_VALUE)))
                                .toList()));
    }

    /**
     * Returns, by source, the offset below which the loaded data has every record. A group's checkpoint says nothing about that
     * data, so such an offset holds until a consumer has made it its checkpoint.
     */
    public CompletableFuture<Map<String, Long>> resumeOffsets() {
        return known.board()
                .records(StoredKind.RESUME_OFFSETS)
                .all()
                .thenApply(all -> all.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, record -> Ledger.parseNumber(record.getValue()))));
    }

    /** Removes all records of a group. They need not be readable. */
    public CompletableFuture<Void> forget(String group) {
        return records().removeIf(key -> key.startsWith(Names.escape(group) + "/"));
    }

    private CompletableFuture<Status> statusOf(FeedRecord record) {
        List<FeedRecord.Progress> partitions = record.partitions();
        CompletableFuture<Instant> until = partitions.contains(FeedRecord.Progress.UNKNOWN)
                ? completedFuture(Instant.EPOCH)
                : checkpointsOf(record)
                        .thenApply(checkpoints -> IntStream.range(0, partitions.size())
                                .mapToObj(i ->
                                        checkpoints.get(i) < partitions.get(i).offset()
                                                ? Instant.EPOCH
                                                : partitions.get(i).time())
                                .min(Comparator.naturalOrder())
                                .orElseThrow());
        return until.thenApply(
                time -> new Status(record.group(), record.origin().topic(), time));
    }

    private Ledger records() {
        return known.board().records(StoredKind.CONSUMER_GROUPS);
    }
}
