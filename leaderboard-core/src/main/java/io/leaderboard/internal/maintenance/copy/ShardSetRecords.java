package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.catalog.Floors;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.maintenance.SettlementProgress;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Place;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A shard set's records at one moment, by their keys in its ledger. */
record ShardSetRecords(Map<String, String> all) {
    static ShardSetRecords of(ShardSet shardSet) {
        Ledger ledger = shardSet.address().ledger();
        return new ShardSetRecords(Futures.await(ledger.all(), false));
    }

    Stream<Item.Entry> entries(StoredKind kind) {
        Place.InLedger place = kind.ledgerPlace();
        return all.entrySet().stream()
                .filter(record -> place.scope() == Place.Scope.SHARD_SET && Place.covers(place.name(), record.getKey()))
                .map(record -> new Item.Entry(
                        kind, record.getKey().substring(place.name().length()), record.getValue()));
    }

    boolean isPartlyFreed(Period period) {
        return get(StoredKind.ARCHIVE_STATES, period.table().name())
                .map(ArchiveState::parse)
                .equals(Optional.of(ArchiveState.PARTIAL));
    }

    /** A handler without a record settles only the periods that close later. */
    SettlementProgress progress(String view, String handler) {
        return get(StoredKind.SETTLEMENTS, SettlementProgress.key(view, handler))
                .map(SettlementProgress::parse)
                .orElseGet(() -> new SettlementProgress(floor(view), null));
    }

    long floor(String view) {
        return Floors.parseOrNone(get(StoredKind.FLOORS, view));
    }

    /** Returns the records as if the periods below these orders were closed and settled, which a dropped partition has forgotten. */
    ShardSetRecords settledUpTo(Map<String, Long> ordersByView) {
        Map<String, String> raised = new TreeMap<>(all);
        ordersByView.forEach((view, order) -> {
            raised.put(key(StoredKind.FLOORS, view), Long.toString(Math.max(floor(view), order)));
            entries(StoredKind.SETTLEMENTS)
                    .filter(own -> own.key().startsWith(SettlementProgress.key(view, ""))
                            && SettlementProgress.parse(own.value()).order() < order)
                    .forEach(own -> raised.put(key(own.kind(), own.key()), new SettlementProgress(order, null).text()));
        });
        return new ShardSetRecords(raised);
    }

    private Optional<String> get(StoredKind kind, String key) {
        return Optional.ofNullable(all.get(key(kind, key)));
    }

    private static String key(StoredKind kind, String key) {
        return kind.ledgerPlace().name() + key;
    }
}
