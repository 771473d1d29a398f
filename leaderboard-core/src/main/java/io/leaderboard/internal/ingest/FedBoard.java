package io.leaderboard.internal.ingest;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.FeedRecord;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** What a consumer notes with one of its boards, and asks it before it writes. Others read the notes through {@link Feeds}. */
record FedBoard(Board board) {

    /** Stores or changes a group's record. The function may be called again if another consumer comes in between. */
    CompletableFuture<Void> update(String group, String topic, Function<Optional<FeedRecord>, FeedRecord> change) {
        String key = FeedRecord.key(group, topic);
        return Futures.repeat(() -> records().get(key).thenCompose(stored -> {
            String next = change.apply(stored.map(text -> FeedRecord.parse(key, text)))
                    .text();
            return (stored.isPresent() ? records().replace(key, stored.get(), next) : add(key, next))
                    .thenApply(done -> !done);
        }));
    }

    CompletableFuture<Void> remove(FeedRecord record) {
        return records().removeIf(record.key()::equals);
    }

    /** Notes for good that a group has gone on in another topic, so that its position in this one is out of date. */
    CompletableFuture<?> leave(String group, String topicId) {
        return board.known()
                .confirmAlive()
                .thenCompose(ignored -> left().putIfAbsent(FeedRecord.key(group, topicId), "1"));
    }

    CompletableFuture<Boolean> hasLeft(String group, String topicId) {
        return left().get(FeedRecord.key(group, topicId)).thenApply(Optional::isPresent);
    }

    /** A deletion that has already cleared the ledger would leave the new record behind. */
    private CompletableFuture<Boolean> add(String key, String text) {
        return board.known()
                .restore()
                .thenCompose(ignored -> records().replace(key, null, text))
                .thenCompose(added -> board.known()
                        .confirmAlive()
                        .exceptionallyCompose(Futures.cleanUpIf(
                                BoardDeletedException.class::isInstance,
                                () -> records().removeIf(key::equals)))
                        .thenApply(ignored -> added));
    }

    private Ledger left() {
        return board.registration().records(StoredKind.LEFT_TOPICS);
    }

    /** Returns whether a backup is reading the board, or a restore or a copy has yet to fill it. */
    CompletableFuture<Boolean> isInTransfer() {
        return board.backend()
                .leases()
                .isHeld(board.address().leaseName(Feeds.TRANSFER_LEASE))
                .thenCombine(
                        ShardSet.root(board).records(StoredKind.COPY_HOLDS).page(""),
                        (held, holds) -> held || !holds.isEmpty());
    }

    /** Removes offsets that checkpoints have taken the place of. */
    CompletableFuture<Void> resumed(Map<String, Long> offsets) {
        return Futures.forAll(
                offsets.entrySet(),
                offset -> board.registration()
                        .records(StoredKind.RESUME_OFFSETS)
                        .swap(offset.getKey(), offset.getValue().toString(), null));
    }

    private Ledger records() {
        return board.registration().records(StoredKind.CONSUMER_GROUPS);
    }
}
