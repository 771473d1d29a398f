package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.catalog.Declarations;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.NameReuse;
import io.leaderboard.internal.maintenance.Closing;
import io.leaderboard.internal.maintenance.LossHold;
import io.leaderboard.internal.maintenance.SettlementProgress;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Closes in the target what is closed in the source, so that no handler settles a period a second time there. */
final class ClosingsCopier {
    private final CopySide from;
    private final CopySide to;
    private final List<Period> periods;
    private final Set<String> handlers = new TreeSet<>();

    // For each view, the order after the last period that has ever left the store. Such a period was closed and settled
    // before it left.
    private final Map<String, Long> freed = new HashMap<>();

    /** The periods are those of the source. */
    ClosingsCopier(CopySide from, CopySide to, List<Period> periods) {
        this.from = from;
        this.to = to;
        this.periods = periods;
        Declarations declared = from.board().declarations();
        handlers.addAll(declared.handlers());
        handlers.addAll(to.board().declarations().handlers());
        if (declared.areArchivesInUse()) {
            Set<Period> stored = new HashSet<>(from.stored());
            stored.removeIf(from::isFromArchive);
            periods.stream()
                    .filter(period -> !stored.contains(period)
                            && new PeriodArchives(from.shardSet(), period.view())
                                    .find(period)
                                    .isPresent())
                    .forEach(period ->
                            freed.merge(period.view().name(), period.table().order() + 1, Math::max));
        }
    }

    /** Throws if {@link #copy} would make a handler skip a period that only the target has, or if the source has lost data. */
    void check() {
        new LossHold(from.shardSet()).verifyForCopy();
        Set<String> copied =
                periods.stream().map(period -> period.table().name()).collect(Collectors.toSet());
        for (Period period : to.stored()) {
            String view = period.view().name();
            long order = period.table().order();
            for (String handler : to.board().declarations().handlers()) {
                if (!copied.contains(period.table().name())
                        && order < progressInSource(view, handler).order()
                        && order >= to.progress(view, handler).order()) {
                    throw new LeaderboardException("handler '" + Names.unescape(handler) + "' has yet to settle period "
                            + period.span().id() + " of " + to.shardSet()
                            + ", and would skip it after the copy; let housekeeping settle it first, or copy into a new board."
                            + " If a copy that was cut short left the period there, delete the target");
                }
            }
        }
    }

    /** Copies the handlers' progress before the floor. Otherwise they would have to settle the periods that close. */
    void copy() {
        Futures.await(to.board().declarations().backdateTo(from.board().declarations()), true);
        Futures.await(NameReuse.copy(from.shardSet(), to.shardSet()), true);
        for (View view : from.board().views()) {
            long floor = Math.max(from.floor(view.name()), freed(view.name()));
            if (floor > Table.NO_FLOOR) {
                handlers.forEach(handler -> raiseProgress(view.name(), handler));
                Closing closing = new Closing(to.shardSet());
                Futures.await(
                        closing.closeBelow(view.name(), floor).thenCompose(ignored -> closing.orderClosedPeriods()),
                        true);
            }
        }
    }

    private void raiseProgress(String view, String handler) {
        SettlementProgress next = progressInSource(view, handler);
        SettlementProgress old = to.storedProgress(view, handler).orElse(null);
        if (old == null || old.order() < next.order() || (old.order() == next.order() && old.member() == null)) {
            Ledger records = SettlementProgress.records(to.shardSet());
            String key = SettlementProgress.key(view, handler);
            if (!Futures.await(records.replace(key, old == null ? null : old.text(), next.text()), true)) {
                throw new LeaderboardException(
                        "another instance is settling " + to.shardSet() + "; run the copy again");
            }
        }
    }

    private SettlementProgress progressInSource(String view, String handler) {
        SettlementProgress progress = from.progress(view, handler);
        return progress.order() < freed(view) ? new SettlementProgress(freed(view), null) : progress;
    }

    private long freed(String view) {
        return freed.getOrDefault(view, Table.NO_FLOOR);
    }
}
