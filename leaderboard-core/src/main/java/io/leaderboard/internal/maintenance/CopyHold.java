package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The record that keeps housekeeping away from a copy's target. It never expires, so it stays if the copier dies. */
public record CopyHold(ShardSet target) {
    private static final String PREFIX = StoredKind.COPY_HOLDS.ledgerPlace().name();
    private static final String NO_STATE = "-";

    /** The keys of these records name the sources: the id of a shard set, or a backup. */
    private Ledger records() {
        return target.records(StoredKind.COPY_HOLDS);
    }

    /** Takes the hold and waits until housekeeping has left the target. Returns false if an earlier run left a hold. */
    public boolean take(String source) {
        // Opening counts as use, so a drop that has already found the partition idle can no longer remove it.
        Futures.await(target.openings().open());
        boolean isNew = Futures.await(records().putIfAbsent(source, NO_STATE)).isEmpty();
        JobRunner.ofPeriods(target).run(lease -> {});
        return isNew;
    }

    /** Returns the state of the source that an earlier run has noted. */
    public Optional<String> notedState(String source) {
        return Futures.await(records().get(source)).filter(state -> !state.equals(NO_STATE));
    }

    public void noteState(String source, String state) {
        Futures.awaitWrite(records().swap(source, NO_STATE, state));
    }

    public void release(String source) {
        Futures.await(records().get(source))
                .ifPresent(state -> Futures.awaitWrite(records().swap(source, state, null)));
    }

    /** Releases the holds that an earlier run left on the board's partitions, which the source may no longer have. */
    public void releasePartitions(String source) {
        Ledger shardSets = target.board().state().ledger().under(Registry.MAINTENANCE_PREFIX);
        Futures.awaitWrite(shardSets.removeIf(key -> {
            String partition = key.substring(0, key.indexOf('/'));
            return key.equals(partition + "/" + PREFIX + source + "/" + partition);
        }));
    }

    /** Returns whether the target is held. A hold on a board also covers its partitions. */
    public CompletableFuture<Boolean> isInForce() {
        return records()
                .hasAny()
                .thenCompose(own -> own || target.isRoot()
                        ? CompletableFuture.completedFuture(own)
                        : new CopyHold(ShardSet.root(target.board())).isInForce());
    }

    String describe() {
        return "a copy or a restore into " + target
                + " is under way or was cut short; run it to its end, or delete the target";
    }
}
