package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.JobThreads;
import io.leaderboard.internal.concurrent.JobThreads.Lane;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.value.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Moves a partition's record through its states: opening until the partition has a shard, then live, draining while its
 * shards are being sealed, and finally dropping.
 *
 * <p>A writer that meets a sealed shard registers the partition again. That calls off a drop that is still draining, or
 * finishes one that is already dropping. So a partition that is partly gone never accepts a write.
 */
public final class PartitionLife {

    private static final String OPENING = "OPENING";
    private static final String LIVE = "LIVE";
    private static final String DRAINING = "DRAINING ";
    private static final String DROPPING = "DROPPING ";

    private final Shards shards;
    private final ShardSetAddress address;
    private final Registration board;
    private final KnownRecords known;
    // The list of the generation that the handle knew when the work began.
    private final Ledger records;

    public PartitionLife(Shards shards) {
        this.shards = shards;
        address = shards.address();
        board = address.board();
        known = shards.known();
        records = board.partitions();
    }

    public static boolean isDropping(String record) {
        return record.startsWith(DROPPING);
    }

    /** Returns whether a drop has begun, even one that a writer can still call off. */
    public static boolean isGoing(String record) {
        return record.startsWith(DRAINING) || isDropping(record);
    }

    /** Lists the partition, and returns true if it was not listed. */
    CompletableFuture<Boolean> register() {
        return records.putIfAbsent(key(), OPENING).thenCompose(found -> {
            String record = found.orElse(OPENING);
            if (record.equals(LIVE)) {
                return completedFuture(false);
            }
            if (record.equals(OPENING)) {
                return known.nameReuse().beforeOpening(address).thenApply(ignored -> found.isEmpty());
            }
            return (isDropping(record) ? helpDropping(record) : records.replace(key(), record, LIVE))
                    .thenCompose(ignored -> register());
        });
    }

    /** Marks the partition as live, now that it has a shard. */
    CompletableFuture<Void> makeLive() {
        return Futures.repeat(() -> records.replace(key(), OPENING, LIVE)
                .thenCompose(live -> live ? completedFuture(false) : register().thenApply(ignored -> true)));
    }

    /** Lists a partition that has an open shard but no record, and returns whether it did. */
    CompletableFuture<Boolean> listIfInUse() {
        return isUnlistedButOpen()
                .thenCompose(once -> once ? isUnlistedButOpen() : completedFuture(false))
                .thenCompose(twice ->
                        twice ? records.putIfAbsent(key(), LIVE).thenApply(Optional::isEmpty) : completedFuture(false));
    }

    private CompletableFuture<Boolean> isUnlistedButOpen() {
        return shards.peek()
                .thenCompose(inventory -> inventory.shards().stream()
                                .anyMatch(
                                        shard -> shard.exists() && shard.seal().isEmpty())
                        ? records.get(key()).thenApply(Optional::isEmpty)
                        : completedFuture(false));
    }

    CompletableFuture<Boolean> isLive() {
        return hasRecord(LIVE::equals);
    }

    /** Records that a live partition has no shard any more. */
    CompletableFuture<Void> markEmpty() {
        return records.swap(key(), LIVE, OPENING).thenAccept(ignored -> {});
    }

    public CompletableFuture<Boolean> isBeingDropped() {
        return hasRecord(PartitionLife::isDropping);
    }

    private CompletableFuture<Boolean> hasRecord(Predicate<String> test) {
        return records.get(key()).thenApply(found -> found.filter(test).isPresent());
    }

    /** Returns false for a partition that was never made, or is being dropped. */
    CompletableFuture<Boolean> isListed() {
        return address.isRoot() ? completedFuture(true) : hasRecord(record -> !isDropping(record));
    }

    /** Drops the partition, and starts again whenever a writer calls the drop off. Blocks. */
    void drop() {
        Optional<String> record;
        do {
            record = Futures.awaitWrite(records.get(key()));
        } while (record.isPresent() && !dropUnlessUsed(record.get(), Long.MAX_VALUE));
    }

    /** Drops the partition, unless it was written at or after the given time or its record has changed. */
    public CompletableFuture<Boolean> dropIfIdle(String record, long idleSinceMillis) {
        return threads().handOff(Lane.DROPS, board.name(), () -> dropUnlessUsed(record, idleSinceMillis));
    }

    private boolean dropUnlessUsed(String record, long idleSinceMillis) {
        if (isDropping(record)) {
            finishDropping(record);
            return true;
        }
        // Instances that drop at the same time share one token. Otherwise they could call each other off for ever.
        String token = record.startsWith(DRAINING) ? record.substring(DRAINING.length()) : Names.randomToken();
        boolean idle = Futures.awaitWrite(records.replace(key(), record, DRAINING + token))
                && !Futures.awaitWrite(seal(token, idleSinceMillis)).contains(false);
        Optional<String> after =
                Futures.awaitWrite(records.swap(key(), DRAINING + token, idle ? DROPPING + token : LIVE));
        return after.equals(Optional.of(DROPPING + token)) && dropUnlessUsed(after.get(), idleSinceMillis);
    }

    /** The settings are checked afterwards, because the shards of an earlier layout may all be absent and so seem idle. */
    private CompletableFuture<List<Boolean>> seal(String token, long idleSinceMillis) {

        return shards.following(current -> Futures.map(
                        current, shard -> board.backend().admin().seal(shard, token, idleSinceMillis))
                .thenCompose(idle -> learnSettings().thenApply(ignored -> {
                    if (Shards.isRevised(current.get(0), board.owner())) {
                        throw new LayoutChanged();
                    }
                    return idle;
                })));
    }

    /** Dropping a partition of a deleted board is no failure. */
    private CompletableFuture<Void> learnSettings() {
        return known.confirmAlive()
                .exceptionallyCompose(failure -> Futures.unwrap(failure) instanceof BoardDeletedException
                        ? Futures.done()
                        : failedFuture(failure));
    }

    /** Many writes can meet one drop, and those that get a thread late find it done. */
    private CompletableFuture<Void> helpDropping(String record) {
        return threads().handOff(Lane.MET, board.name(), () -> {
            if (Futures.await(hasRecord(record::equals))) {
                finishDropping(record);
            }
        });
    }

    private void finishDropping(String record) {
        Supplier<CompletableFuture<Boolean>> stillDropping = () -> hasRecord(record::equals);
        Futures.awaitWrite(learnSettings());
        new DroppedPartitions(known).noting(shards, () -> dropShards(stillDropping));
        Map<String, String> entries = Futures.awaitWrite(address.ledger().all());
        // If the drop is still going on after the read, these records cannot belong to a new partition of the same
        // name.
        if (!entries.isEmpty() && Futures.awaitWrite(stillDropping.get())) {
            known.nameReuse().beforeDropping(address, entries);
            Futures.awaitWrite(new FeedHorizon(known).beforeDropping(address));
            Futures.awaitWrite(address.ledger().remove(entries.entrySet()));
        }
        new Imports(board).forgetInto(address, stillDropping);
        Futures.awaitWrite(known.losses().removeOf(address, stillDropping));
        Futures.awaitWrite(records.swap(key(), record, null));
    }

    /** Parents go before their children, so that no copy can fill a child afterwards. */
    private void dropShards(Supplier<CompletableFuture<Boolean>> stillDropping) {
        Catalog catalog = board.catalog();
        for (List<Shard> layout : catalog.layout().allLayouts(address.id(), catalog.record())) {
            Futures.awaitWrite(
                    Futures.forAll(layout, shard -> ShardLife.dropSealed(board.backend(), shard, stillDropping)));
        }
    }

    /** After a failed opening, removes the record if it was written to a deleted board or to a lost generation. */
    CompletableFuture<?> unlistIfStray(Throwable failure) {
        if (Futures.unwrap(failure) instanceof BoardDeletedException) {
            // The deletion may need the record to find the partition's shards, so finish that first.
            return threads()
                    .handOff(Lane.MET, board.name(), board.catalog()::delete)
                    .thenCompose(ignored -> unlist());
        }
        return records.equals(board.partitions()) ? Futures.done() : unlist();
    }

    private CompletableFuture<?> unlist() {
        return records.swap(key(), OPENING, null).thenCompose(ignored -> records.swap(key(), LIVE, null));
    }

    private JobThreads threads() {
        return board.catalog().layout().jobThreads();
    }

    private String key() {
        return address.partitionKey();
    }
}
