package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.catalog.Declarations;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.StoredKind;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The periods that ended before a handler was registered, and that it gets because the user closed them by hand. */
record AskedPeriods(ShardSet shardSet) {
    private static final String ASKED = "-";

    static String key(Period period, String handler) {
        return period.tableName() + "/" + handler;
    }

    private Ledger records() {
        return shardSet.records(StoredKind.ASKED_PERIODS);
    }

    /** Returns whether a period ended before the handler was registered, or was paid before a loss of data. */
    boolean isBefore(Period period, String handler) {
        Instant end = period.span().end();
        return !end.isAfter(shardSet.board().declarations().since(handler))
                || !end.isAfter(shardSet.board().known().paidPeriods().beforeLoss(handler, shardSet.address()));
    }

    /** Records a period that is about to be closed by hand, unless it is closed already. */
    CompletableFuture<Void> add(Period period) {
        Declarations declared = shardSet.board().declarations();
        List<String> later = declared.handlers().stream()
                .filter(handler -> isBefore(period, handler))
                .toList();
        return later.isEmpty()
                ? Futures.done()
                : shardSet.floors()
                        .hasClosed(period)
                        .thenCompose(closed -> closed
                                ? Futures.done()
                                : Futures.forAll(later, handler -> records().putIfAbsent(key(period, handler), ASKED)));
    }

    CompletableFuture<?> remove(Period period, String handler) {
        return isBefore(period, handler) ? records().swap(key(period, handler), ASKED, null) : Futures.done();
    }
}
