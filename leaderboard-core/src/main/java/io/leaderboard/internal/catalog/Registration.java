package io.leaderboard.internal.catalog;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A handle's place in the store: the board's name and options, and the latest revision that the handle has learned of. */
public final class Registration {
    private static final String LAST = "last";

    private final Catalog catalog;
    private final BoardSettings settings;
    private final long firstGeneration;
    private final ClockCheck clockCheck;
    private final StoredSeasons seasons;
    private final WriteOrder order;
    private volatile BoardState state;

    Registration(Catalog catalog) {
        this.catalog = catalog;
        settings = catalog.layout().settings();
        state = BoardState.of(catalog.layout(), catalog.record(), List.of(), SeasonList.NONE);
        firstGeneration = catalog.record().generation();
        clockCheck = new ClockCheck(settings, catalog.layout().backend().time(), this::state);
        seasons = new StoredSeasons(settings, this::state);
        order = new WriteOrder(this::state, clockCheck);
    }

    void adopt(BoardRecord record, SeasonList seasons) {
        BoardState next = BoardState.of(
                catalog.layout(), record, state.views(), seasons.seasons().isEmpty() ? state.seasons() : seasons);
        if (next.owner().equals(state.owner())) {
            state = next;
        } else {
            order.changeSettings(() -> state = next);
        }
    }

    public BoardSettings settings() {
        return settings;
    }

    public StoredSeasons seasons() {
        return seasons;
    }

    public Options options() {
        return settings.options();
    }

    /** Returns the generation that this handle was built with. A deleted board of the same name had another one. */
    public long generation() {
        return firstGeneration;
    }

    /** Returns whether a call through this handle has found that the board is deleted. */
    public boolean isKnownDeleted() {
        return catalog.isKnownDeleted();
    }

    /** Returns false for a shard of an earlier revision, or of a generation that the store has lost, once this handle knows better. */
    public boolean owns(Shard shard) {
        return shard.owner().equals(owner());
    }

    /** Stores other settings in place of those of a state. Returns false if the store no longer has that state. */
    public CompletableFuture<Boolean> revise(BoardState from, Definition definition, Revision revision) {
        return catalog.revise(from, definition, revision);
    }

    /** Returns the failure of a change that finds another revision than its own. */
    public LeaderboardException takenOver() {
        return new LeaderboardException("the change of board '" + name()
                + "' has been taken over by another instance, or the store has lost its record");
    }

    /** Returns the records of one kind. A kind that is a single record has the empty key. */
    public Ledger records(StoredKind kind) {
        return ledger().of(kind, "");
    }

    public Ledger partitions() {
        return records(StoredKind.PARTITIONS);
    }

    /** Returns the period that a table ranks, or nothing if the table is staged or its season is unknown here. */
    public Optional<Period> periodOf(String table) {
        Instant now = now();
        return Table.liveName(table).equals(table)
                ? state.views().stream()
                        .flatMap(view -> view.periodOf(table, now).stream())
                        .findAny()
                : Optional.empty();
    }

    /** Returns a token that changes whenever an erasure may have outdated snapshots, or nothing before the first. */
    public CompletableFuture<Optional<String>> lastErasure() {
        return records(StoredKind.LAST_ERASURE).get(LAST);
    }

    /** Changes the {@link #lastErasure}. A change that another caller makes meanwhile is as good. */
    public CompletableFuture<?> announceErasure() {
        return lastErasure()
                .thenCompose(old -> records(StoredKind.LAST_ERASURE).swap(LAST, old.orElse(null), Names.randomToken()));
    }

    String name() {
        return settings.name();
    }

    MaintenanceSettings maintenance() {
        return options().maintenance();
    }

    Backend backend() {
        return catalog.layout().backend();
    }

    Instant now() {
        return options().clock().instant();
    }

    WriteOrder order() {
        return order;
    }

    ClockCheck clockCheck() {
        return clockCheck;
    }

    Catalog catalog() {
        return catalog;
    }

    String owner() {
        return state.owner();
    }

    Ledger ledger() {
        return state.ledger();
    }

    BoardState state() {
        return state;
    }
}
