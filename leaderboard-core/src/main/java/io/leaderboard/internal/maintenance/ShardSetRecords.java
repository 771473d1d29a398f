package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.catalog.Floors;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Place;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A shard set's records at one moment, by their keys in its ledger. */
public record ShardSetRecords(Map<String, String> all) {
    /** Blocks. */
    public static ShardSetRecords of(ShardSet shardSet) {
        return new ShardSetRecords(Futures.await(shardSet.address().ledger().all()));
    }

    /** Returns the records of one kind, by their keys within it. */
    public Stream<Map.Entry<String, String>> entries(StoredKind kind) {
        Place.InLedger place = kind.ledgerPlace();
        return all.entrySet().stream()
                .filter(record -> place.scope() == Place.Scope.SHARD_SET && Place.covers(place.name(), record.getKey()))
                .map(record -> Map.entry(record.getKey().substring(place.name().length()), record.getValue()));
    }

    Stream<String> keys(StoredKind kind) {
        return entries(kind).map(Map.Entry::getKey);
    }

    Optional<ArchiveState> archiveState(String table) {
        return get(StoredKind.ARCHIVE_STATES, table).map(ArchiveState::parse);
    }

    public boolean isPartlyFreed(String table) {
        return archiveState(table).equals(Optional.of(ArchiveState.PARTIAL));
    }

    /** A handler without a record settles only the periods that close later. */
    public long settledBelow(String view, String handler) {
        return progress(view, handler).map(SettlementProgress::order).orElseGet(() -> floor(view));
    }

    Optional<SettlementProgress> progress(String view, String handler) {
        return get(StoredKind.SETTLEMENTS, SettlementProgress.key(view, handler))
                .map(SettlementProgress::parse);
    }

    public long floor(String view) {
        return Floors.parseOrNone(get(StoredKind.FLOORS, view));
    }

    /** Returns the records as if the periods below these orders were closed and settled, which a dropped partition has forgotten. */
    public ShardSetRecords settledUpTo(Map<String, Long> ordersByView) {
        Map<String, String> raised = new TreeMap<>(all);
        ordersByView.forEach((view, order) -> {
            raised.put(key(StoredKind.FLOORS, view), Long.toString(Math.max(floor(view), order)));
            entries(StoredKind.SETTLEMENTS)
                    .filter(own -> own.getKey().startsWith(SettlementProgress.key(view, ""))
                            && SettlementProgress.parse(own.getValue()).order() < order)
                    .forEach(own -> raised.put(
                            key(StoredKind.SETTLEMENTS, own.getKey()), new SettlementProgress(order, null).text()));
        });
        return new ShardSetRecords(raised);
    }

    Optional<String> get(StoredKind kind, String key) {
        return Optional.ofNullable(all.get(key(kind, key)));
    }

    private static String key(StoredKind kind, String key) {
        return kind.ledgerPlace().name() + key;
    }
}
