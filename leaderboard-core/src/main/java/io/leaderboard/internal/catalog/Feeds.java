package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The ledger's records of the consumer groups that feed a board. They hold for all its partitions. */
public record Feeds(KnownRecords known) {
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
        return all().thenCompose(all -> Futures.each(all.size(), i -> statusOf(all.get(i))));
    }

    /** Returns the checkpoint of each of the record's partitions, or the offset that the group must go back to. */
    public CompletableFuture<List<Long>> checkpointsOf(FeedRecord record) {
        List<String> sources = IntStream.range(0, record.partitions().size())
                .mapToObj(record.origin()::source)
                .toList();
        return new FeedTransfer(known.board())
                .resumeOffsets()
                .thenCompose(offsets -> known.board()
                        .backend()
                        .checkpoints()
                        .read(Names.escape(record.group()), sources)
                        .thenApply(stored -> IntStream.range(0, sources.size())
                                .mapToObj(i ->
                                        Math.min(stored.get(i), offsets.getOrDefault(sources.get(i), Long.MAX_VALUE)))
                                .toList()));
    }

    /** Stores or changes a group's record. The function may be called again if another consumer comes in between. */
    public CompletableFuture<Void> update(
            String group, String topic, Function<Optional<FeedRecord>, FeedRecord> change) {
        String key = FeedRecord.key(group, topic);
        return Futures.repeat(() -> records().get(key).thenCompose(stored -> {
            String next = change.apply(stored.map(text -> FeedRecord.parse(key, text)))
                    .text();
            return (stored.isPresent() ? records().replace(key, stored.get(), next) : add(key, next))
                    .thenApply(done -> !done);
        }));
    }

    /** Removes all records of a group. They need not be readable. */
    public CompletableFuture<Void> forget(String group) {
        return records().removeIf(key -> key.startsWith(Names.escape(group) + "/"));
    }

    public CompletableFuture<Void> remove(FeedRecord record) {
        return records().removeIf(record.key()::equals);
    }

    /** Notes for good that a group has gone on in another topic, so that its position in this one is out of date. */
    public CompletableFuture<?> leave(String group, String topicId) {
        return known.confirmAlive().thenCompose(ignored -> left().putIfAbsent(FeedRecord.key(group, topicId), "1"));
    }

    public CompletableFuture<Boolean> hasLeft(String group, String topicId) {
        return left().get(FeedRecord.key(group, topicId)).thenApply(Optional::isPresent);
    }

    /** A deletion that has already cleared the ledger would leave the new record behind. */
    private CompletableFuture<Boolean> add(String key, String text) {
        return known.restore()
                .thenCompose(ignored -> records().replace(key, null, text))
                .thenCompose(added -> known.confirmAlive()
                        .exceptionallyCompose(failure -> (Futures.unwrap(failure) instanceof BoardDeletedException
                                        ? records().removeIf(key::equals)
                                        : Futures.done())
                                .thenCompose(ignored -> failedFuture(failure)))
                        .thenApply(ignored -> added));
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

    private Ledger left() {
        return known.board().records(StoredKind.LEFT_TOPICS);
    }

    private Ledger records() {
        return known.board().records(StoredKind.CONSUMER_GROUPS);
    }
}
