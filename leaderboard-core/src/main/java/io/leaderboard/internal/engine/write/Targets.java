package io.leaderboard.internal.engine.write;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the tables that a write goes to. */
final class Targets {
    private final Board board;
    private final MaintenanceSettings maintenance;

    /** No period counts as over by a later time than this. */
    private final Instant horizon;

    // Most writes go to the same table as the one before, and share its list.
    private volatile List<Table> lastOnly = List.of();

    Targets(Board board, Instant horizon) {
        this.board = board;
        this.horizon = horizon;
        this.maintenance = board.registration().options().maintenance();
    }

    /**
     * Returns a table from each view that ranks this time. A view has none if the time is between seasons, before its
     * window or past the retention.
     */
    List<Table> at(Instant time, Instant now) {
        BoardState state = board.state();
        List<View> views = state.views();
        if (views.size() == 1) {
            Table table = tableOf(views.get(0), time, now);
            List<Table> known = lastOnly;
            if (table != null && (known.isEmpty() || !known.get(0).equals(table))) {
                known = List.of(table);
                lastOnly = known;
            }
            return table == null ? List.of() : known;
        }
        List<Table> tables = new ArrayList<>(views.size());
        int firstTotal = state.definition().firstTotal();
        boolean hasFirst = false;
        for (int i = 0; i < views.size(); i++) {
            Table table = tableOf(views.get(i), time, now);
            hasFirst |= i == 0 && table != null;
            if (table != null
                    && (i < firstTotal
                            || (hasFirst
                                    && !time.isBefore(state.revision()
                                            .totalsSince()
                                            .getOrDefault(views.get(i).name(), Instant.MIN))))) {
                tables.add(i < firstTotal ? table : table.as(Table.Role.TOTAL));
            }
        }
        return tables;
    }

    List<Table> of(Scope scope, Write.Kind kind, Instant time, Instant now) {
        Table table = scope.table();
        Period period = scope.period();
        if (table != null) {
            return List.of(table);
        }
        if (period != null) {
            return ofPeriod(period, time, now);
        }
        return kind == Write.Kind.SUBMIT ? ofSubmission(time, now) : at(time, now);
    }

    /** Returns a period's table, with its totals if it is the first view's. Only a window looks at the write's time. */
    private List<Table> ofPeriod(Period period, Instant time, Instant now) {
        BoardState state = board.state();
        int index = state.views().indexOf(period.view());
        if (index >= state.definition().firstTotal()) {
            throw new IllegalStateException("period " + period.span().id() + " of board '" + board.name()
                    + "' is a total; correct the periods that it is made from");
        }
        Instant within = period.view().rolls()
                ? time
                : period.span().begins() ? period.span().start() : now;
        return !period.span().ranked()
                ? List.of()
                : at(within, now).stream()
                        .filter(table -> table.view().equals(period.view().name())
                                || (index == 0 && table.role() == Table.Role.TOTAL))
                        .toList();
    }

    /** As {@link #at}, with the table that counts the submission as an attempt if the board has a limit. */
    private List<Table> ofSubmission(Instant given, Instant now) {
        View attempts = board.state().attempts();
        // A time in a later period of attempts counts as now. It would otherwise use that period's attempts early.
        Instant time = attempts != null
                        && given.isAfter(now)
                        && !attempts.current(now).span().contains(given)
                ? now
                : given;
        List<Table> tables = at(time, now);
        if (attempts == null || tables.isEmpty()) {
            return tables;
        }
        Period period = attempts.at(time);
        if (!period.span().ranked()) {
            return List.of();
        }
        List<Table> counted = new ArrayList<>(tables);
        counted.add((isOver(period, maintenance.graceOfAttempts(), now)
                        ? period.table().lapsed()
                        : period.table())
                .as(Table.Role.ATTEMPTS));
        return counted;
    }

    /**
     * Returns whether the time is more than a window's length past that window's end. Such writes are rejected, to
     * limit how many steps are stored for one member.
     */
    boolean isBeyondAWindow(Instant time, Instant now) {
        return board.views().stream()
                .filter(View::rolls)
                .map(view -> view.current(now).span())
                .anyMatch(window -> time.isAfter(window.end().plus(Duration.between(window.start(), window.end()))));
    }

    /** Returns the stored tables that can still change. Staged tables come first, because they may become live ones. */
    List<Table> stillOpen(Set<String> stored, Instant now) {
        List<Table> staged = new ArrayList<>();
        Set<Table> live = new LinkedHashSet<>();
        for (String name : stored) {
            board.registration()
                    .periodOf(Table.liveName(name))
                    .filter(period -> !isOver(period, maintenance.grace(), now))
                    .map(Period::table)
                    .ifPresent(table -> {
                        live.add(table);
                        if (!name.equals(table.name())) {
                            staged.add(new Table(name, table.view(), table.order(), null));
                        }
                    });
        }
        staged.addAll(live);
        return staged;
    }

    private @Nullable Table tableOf(View view, Instant time, Instant now) {
        if (view.rolls()) {
            return time.isBefore(view.current(now).span().start()) ? null : view.stepAt(time, now);
        }
        Period period = view.at(time);
        if (!period.span().ranked()) {
            return null;
        }
        // A late write still goes to the store, because the store may recognise it as a duplicate.
        if (isOver(period, maintenance.grace(), now)) {
            return period.table().lapsed();
        }
        return maintenance.grace() == null && isOver(period, maintenance.retention(), now) ? null : period.table();
    }

    private boolean isOver(Period period, @Nullable Duration wait, Instant now) {
        return period.isOverFor(wait, board.known().losses().closingTime(now)) && period.isOverFor(wait, horizon);
    }
}
