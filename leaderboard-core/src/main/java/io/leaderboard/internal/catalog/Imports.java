package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Lists the sorted sets that have been imported into a board or its partitions, each with the time of its last run. An import's records
 * are digests of members, so they must not stay for good. Its methods block.
 */
public record Imports(Registration board) {
    private static final Duration KEPT = Duration.ofDays(30);

    /** Notes a run, and returns the place for its records. The set's name must differ between partitions. */
    public Ledger begin(ShardSetAddress target, String set) {
        Futures.awaitWrite(
                runs().raise(keyOf(target) + set, board.clockCheck().reached().toEpochMilli()));
        return recordsOf(set);
    }

    public void forgetOld() {
        long oldestKept = board.clockCheck().reached().minus(KEPT).toEpochMilli();
        runs().records()
                .filter(run -> Ledger.parseNumber(run.getValue()) < oldestKept)
                .forEach(run -> forget(runs(), run));
    }

    /** A later partition of the same name has counted nothing. A run that is read while the drop still goes on is not one of its own. */
    void forgetInto(ShardSetAddress partition, Supplier<CompletableFuture<Boolean>> stillDropping) {
        Ledger own = runs().under(keyOf(partition));
        own.records().takeWhile(run -> Futures.awaitWrite(stillDropping.get())).forEach(run -> forget(own, run));
    }

    private void forget(Ledger list, Map.Entry<String, String> run) {
        String set = run.getKey().substring(run.getKey().indexOf('/') + 1);
        Futures.awaitWrite(recordsOf(set).clear());
        Futures.awaitWrite(list.swap(run.getKey(), run.getValue(), null));
    }

    /** The name itself may be a user's id. */
    private static String keyOf(ShardSetAddress target) {
        return Names.checksum(target.partitionKey()) + "/";
    }

    private Ledger runs() {
        return board.records(StoredKind.IMPORTS).under("run/");
    }

    private Ledger recordsOf(String set) {
        return board.records(StoredKind.IMPORTS).under(set + "/");
    }
}
