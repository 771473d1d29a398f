package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.catalog.Build;
import io.leaderboard.internal.catalog.Floors;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.LostShards;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A shard set's tables and records at one moment, and the work that they call for.
 *
 * @param records the shard set's ledger, read after the inventory
 * @param handlers the escaped names of all handlers that the store knows
 * @param archived whether any handle of the board archives
 * @param now the time by which work is due. It is behind the clock while a consumer group is
 */
record MaintenancePlan(
        ShardSet shardSet,
        Inventory inventory,
        List<Period> periods,
        Map<String, String> records,
        Set<String> handlers,
        boolean archived,
        Instant now) {
    static CompletableFuture<MaintenancePlan> of(ShardSet shardSet, Set<String> handlers, boolean archived) {
        Instant clock = shardSet.board().clockCheck().reached();
        return shardSet.shards()
                .inventory()
                .thenCompose(inventory -> shardSet.address()
                        .ledger()
                        .all()
                        .thenCombine(
                                shardSet.board().horizon().limit(clock),
                                (records, now) -> new MaintenancePlan(
                                        shardSet, inventory, inventory.periods(), records, handlers, archived, now)));
    }

    /** Returns the floor that each view should have, unless every shard already has it. */
    Map<String, Long> floorsDue() {
        return floorsDueAfter(maintenance().grace());
    }

    Map<String, Long> floorsDueAfter(@Nullable Duration grace) {
        Map<String, Long> due = new HashMap<>();
        shardSet.board().views().forEach(view -> due.put(view.name(), recordedFloor(view.name())));
        periods.stream()
                .filter(period -> period.isOverFor(grace, now))
                .forEach(
                        period -> due.merge(period.view().name(), period.table().order() + 1, Math::max));
        due.entrySet().removeIf(floor -> floor.getValue() <= inventory.floor(floor.getKey()));
        return due;
    }

    Optional<SettlementProgress> progress(View view, String handler) {
        return record(SettlementProgress.records(shardSet), SettlementProgress.key(view.name(), handler))
                .map(SettlementProgress::parse);
    }

    /** Returns the closed periods of a view that a handler has yet to settle, oldest first. */
    List<Period> unsettled(View view, String handler) {
        long from = progress(view, handler).map(SettlementProgress::order).orElse(Long.MAX_VALUE);
        return periods.stream()
                .filter(period -> period.view().equals(view)
                        && period.table().order() >= from
                        && inventory.isClosed(period)
                        && !isFromArchive(period)
                        && isOwed(period, handler))
                .toList();
    }

    /** Works like {@link #unsettled}, and adds the periods that have ended or are being closed. */
    Stream<Period> pending(View view, String handler) {
        return Stream.concat(
                unsettled(view, handler).stream(),
                periods.stream()
                        .filter(period -> period.view().equals(view)
                                && !view.rolls()
                                && (period.isOverFor(
                                                Duration.ZERO, shardSet.board().now())
                                        || period.table().order() < recordedFloor(view.name()))
                                && !inventory.isClosed(period)
                                && !isFromArchive(period)
                                && isOwed(period, handler)));
    }

    /** Returns false for a period from before the handler's time, unless the user has closed it by hand since. */
    boolean isOwed(Period period, String handler) {
        AskedPeriods asked = new AskedPeriods(shardSet);
        return !asked.isBefore(period, handler)
                || record(asked.records(), AskedPeriods.key(period, handler)).isPresent();
    }

    /** Returns the tables that are partly freed or restored. If the caller holds the lease, that work was cut short. */
    List<String> partial() {
        Ledger states = ArchiveState.records(shardSet);
        return keysIn(states)
                .filter(table ->
                        record(states, table).map(ArchiveState::parse).equals(Optional.of(ArchiveState.PARTIAL)))
                .toList();
    }

    Optional<ArchiveState> archiveState(Period period) {
        return record(ArchiveState.records(shardSet), period.table().name()).map(ArchiveState::parse);
    }

    List<Period> windows() {
        return periods.stream()
                .filter(period -> period.view().rolls())
                .map(window ->
                        window.view().current(shardSet.board().clockCheck().reached()))
                .toList();
    }

    boolean suggestsLoss() {
        return !new LostShards(shardSet.shards())
                .shownBy(inventory, hasAny(shardSet.floors().records()))
                .isEmpty();
    }

    boolean isBeingCopiedInto() {
        return hasAny(new CopyHold(shardSet).records());
    }

    /**
     * Returns, by key, the progress records that this handle's handlers lack because periods were closed while the
     * store had lost the handlers' names.
     */
    Map<String, SettlementProgress> missedProgress() {
        Map<String, SettlementProgress> missed = new HashMap<>();
        for (String name : maintenance().handlers().keySet()) {
            String handler = Names.escape(name);
            shardSet.board()
                    .known()
                    .declarations()
                    .owedSince(handler)
                    .ifPresent(since -> periods.stream()
                            .filter(period -> inventory.isClosed(period)
                                    && period.span().ends()
                                    && period.span().end().isAfter(since)
                                    && progress(period.view(), handler).isEmpty())
                            .forEach(period -> missed.putIfAbsent(
                                    SettlementProgress.key(period.view().name(), handler),
                                    new SettlementProgress(period.table().order(), null))));
        }
        return missed;
    }

    /** Returns the tables that have a build record or a staged table. */
    Set<String> tablesBeingBuilt() {
        Stream<String> staged = inventory.stagedTables().stream().map(Table::liveName);
        return Stream.concat(keysIn(Build.records(shardSet)), staged).collect(Collectors.toSet());
    }

    RetentionPolicy retention() {
        return new RetentionPolicy(this);
    }

    boolean hasWorkUnderLease() {
        return !missedProgress().isEmpty()
                || Stream.of(Job.values())
                        .anyMatch(job -> !job.isOfWholeBoard()
                                && job.left(this).findAny().isPresent())
                || !retention().purgeable().isEmpty()
                || !retention().unarchived().isEmpty()
                || !retention().freeable().isEmpty()
                || shardSet.board().views().stream()
                        .anyMatch(view -> maintenance().handlers().keySet().stream()
                                .anyMatch(handler ->
                                        !unsettled(view, Names.escape(handler)).isEmpty()));
    }

    /** Returns whether the period has been freed before, even in part. If so, it was settled before that. */
    boolean isFromArchive(Period period) {
        return archiveState(period).filter(ArchiveState::isFromArchive).isPresent();
    }

    long recordedFloor(String view) {
        return Floors.parseOrNone(record(shardSet.floors().records(), view));
    }

    private boolean hasAny(Ledger ledger) {
        return keysIn(ledger).findAny().isPresent();
    }

    private Stream<String> keysIn(Ledger ledger) {
        String prefix = relative(ledger);
        return records.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> key.substring(prefix.length()));
    }

    private Optional<String> record(Ledger ledger, String key) {
        return Optional.ofNullable(records.get(relative(ledger) + key));
    }

    private String relative(Ledger ledger) {
        return ledger.prefix().substring(shardSet.address().ledger().prefix().length());
    }

    MaintenanceSettings maintenance() {
        return shardSet.board().maintenance();
    }
}
