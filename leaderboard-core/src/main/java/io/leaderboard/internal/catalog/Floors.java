package io.leaderboard.internal.catalog;

import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The ledger's copy of a shard set's floors. A view's periods are closed if their order is below its floor. */
public record Floors(ShardSetAddress shardSet) {
    private static long parse(String text) {
        return StoredText.number("floor of the closed periods", text);
    }

    /** A view without a record has closed nothing. */
    public static long parseOrNone(Optional<String> record) {
        return record.map(Floors::parse).orElse(Table.NO_FLOOR);
    }

    public Ledger records() {
        return shardSet.records(StoredKind.FLOORS);
    }

    public CompletableFuture<Long> of(String view) {
        return records().get(view).thenApply(Floors::parseOrNone);
    }

    public CompletableFuture<Boolean> hasClosed(Period period) {
        return of(period.view().name()).thenApply(floor -> period.order() < floor);
    }

    /** Returns when a board that decays was closed. Its floor is that time, which is above its only table's order. */
    public CompletableFuture<Optional<Instant>> frozenAt(String view) {
        return of(view).thenApply(
                        floor -> floor == Table.NO_FLOOR ? Optional.empty() : Optional.of(Instant.ofEpochMilli(floor)));
    }

    /** Gives the floors to a shard before it opens, so that periods stay closed if it replaces a lost shard. */
    CompletableFuture<Void> copyTo(Shard shard) {
        return records()
                .forEach((view, floor) -> shardSet.board().backend().tables().raiseFloor(shard, view, parse(floor)));
    }
}
