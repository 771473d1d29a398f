package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.LostShards;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.TeamNames;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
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
        ShardSetRecords records,
        Set<String> handlers,
        boolean archived,
        Instant now) {
    static CompletableFuture<MaintenancePlan> of(ShardSet shardSet) {
        Board board = shardSet.board();
        Set<String> declared = board.declarations().handlers();
        Set<String> handlers = shardSet.isRoot() ? declared : TeamNames.withoutHandlersOfTeams(declared);
        boolean archived = board.declarations().areArchivesInUse();
        Instant clock = board.clockCheck().reached();
        return shardSet.shards().inventory().thenCompose(inventory -> {
            CompletableFuture<ShardSetRecords> read =
                    shardSet.address().ledger().all().thenApply(ShardSetRecords::new);
            return read.thenCombine(
                    board.horizon().limit(clock),
                    (records, now) -> new MaintenancePlan(
                            shardSet, inventory, inventory.periods(), records, handlers, archived, now));
        });
    }

    /** Returns the floor that each view should have, unless every shard already has it. */
    Map<String, Long> floorsDue() {
        return floorsDueAfter(maintenance().grace());
    }

    Map<String, Long> floorsDueAfter(@Nullable Duration grace) {
        Map<String, Long> due = new HashMap<>();
        shardSet.board().views().forEach(view -> due.put(view.name(), records.floor(view.name())));
        // The periods of teams close with their members', and never by the clock.
        boolean byClock = !shardSet.board().ranksTeams();
        periods.stream()
                .filter(period -> byClock && period.isOverFor(grace, now))
                .forEach(period -> due.merge(period.view().name(), period.order() + 1, Math::max));
        due.entrySet().removeIf(floor -> floor.getValue() <= inventory.floor(floor.getKey()));
        return due;
    }

    /** Returns the closed periods of a view that a handler has yet to settle, oldest first. */
    List<Period> unsettled(View view, String handler) {
        long from = records.progress(view.name(), handler)
                .map(SettlementProgress::order)
                .orElse(Long.MAX_VALUE);
        return owed(view, handler, period -> period.order() >= from && inventory.isClosed(period))
                .toList();
    }

    private Stream<Period> owed(View view, String handler, Predicate<Period> among) {
        return periods.stream()
                .filter(period -> period.view().equals(view) && among.test(period))
                .filter(period -> !isFromArchive(period) && isOwed(period, handler));
    }

    /** Works like {@link #unsettled} for every view, and adds the periods that have ended or are being closed. */
    Stream<Period> pending(String handler) {
        return shardSet.board().views().stream()
                .flatMap(view ->
                        Stream.concat(unsettled(view, handler).stream(), owed(view, handler, this::isAboutToClose)));
    }

    private boolean isAboutToClose(Period period) {
        return !period.view().rolls()
                && !inventory.isClosed(period)
                && (period.isOverFor(Duration.ZERO, shardSet.board().now())
                        || period.order() < records.floor(period.view().name()));
    }

    /** Returns false for a period from before the handler's time, unless the user has closed it by hand since. */
    boolean isOwed(Period period, String handler) {
        return !new AskedPeriods(shardSet).isBefore(period, handler)
                || records.get(StoredKind.ASKED_PERIODS, AskedPeriods.key(period, handler))
                        .isPresent();
    }

    /** Returns the tables that are partly freed or restored. If the caller holds the lease, that work was cut short. */
    List<String> partial() {
        return records.keys(StoredKind.ARCHIVE_STATES)
                .filter(records::isPartlyFreed)
                .toList();
    }

    Optional<ArchiveState> archiveState(Period period) {
        return records.archiveState(period.tableName());
    }

    List<Period> windows() {
        Instant reached = shardSet.board().clockCheck().reached();
        Stream<View> rolling = periods.stream().map(Period::view).filter(View::rolls);
        return rolling.map(view -> view.current(reached)).toList();
    }

    boolean suggestsLoss() {
        boolean hasClosed = records.keys(StoredKind.FLOORS).findAny().isPresent();
        return !new LostShards(shardSet.shards()).shownBy(inventory, hasClosed).isEmpty();
    }

    boolean isBeingCopiedInto() {
        return records.keys(StoredKind.COPY_HOLDS).findAny().isPresent();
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
                    .declarations()
                    .owedSince(handler)
                    .ifPresent(since -> periods.stream()
                            .filter(period -> inventory.isClosed(period)
                                    && period.span().ends()
                                    && period.span().end().isAfter(since)
                                    && records.progress(period.view().name(), handler)
                                            .isEmpty())
                            .forEach(period -> missed.putIfAbsent(
                                    SettlementProgress.key(period.view().name(), handler),
                                    new SettlementProgress(period.order(), null))));
        }
        return missed;
    }

    /** Returns the tables that have a build record or a staged table. */
    Set<String> tablesBeingBuilt() {
        Stream<String> staged = inventory.stagedTables().stream().map(Table::liveName);
        return Stream.concat(records.keys(StoredKind.BUILDS), staged).collect(Collectors.toSet());
    }

    RetentionPolicy retention() {
        return new RetentionPolicy(this);
    }

    boolean hasWorkUnderLease() {
        return !missedProgress().isEmpty()
                || Stream.of(Job.values())
                        .anyMatch(job -> job.concernsEveryVisitor()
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

    MaintenanceSettings maintenance() {
        return shardSet.board().maintenance();
    }
}
