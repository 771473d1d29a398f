package io.leaderboard.internal.change;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.model.period.View;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Changes a board's settings, under a lease. Its methods block.
 *
 * <p>A change that needs data moved is first recorded as being prepared. Then one write of the definition commits it, and its cleanup
 * follows. Whoever finds a change without an owner calls it off if it is not committed, and otherwise finishes it.
 */
public record Changing(Board board) {

    /** Throws if the request cannot be right for the settings that this handle knows. */
    private Definition check(ChangeRequest request, BoardState state) {
        Definition next = request.applyTo(state);
        board.maintenance().tiers().checkFor(next.resets(), board.maintenance().retention());
        request.seasonEnds().forEach((id, end) -> checkOpen(state, id, end));
        return next;
    }

    public Progress run(ChangeRequest request, Consumer<Progress> progress) {
        Futures.await(board.known().restoreRecords());
        return runner().tryCall(lease -> run(request, lease, new Preparation(board, lease, progress)))
                .orElseThrow(() -> new LeaderboardException(
                        "another change of board '" + board.name() + "' is running; one runs at a time"));
    }

    private Progress run(ChangeRequest request, HeldLease lease, Preparation preparation) {
        finish(lease, List.of());
        BoardState state = board.state();
        Definition next = check(request, state);
        Map<String, List<Instant>> ends = request.endsAfter(state);
        if (!next.text().equals(state.definition().text())
                || !ends.equals(state.revision().seasonEnds())) {
            if (!state.hasSeasons()) {
                board.registration().seasons().add(next);
            }
            JobRunner.prepare(
                    () -> commit(prepare(state, next, preparation), next, ends, lease), () -> finish(lease, List.of()));
            JobRunner.finish("the change is committed", () -> finish(lease, preparation.busy()));
        }
        return preparation.tally();
    }

    /** Finishes or calls off a change whose owner has died. */
    public void finishAbandoned() {
        if (board.state().revision().work() != null) {
            runner().runIfFree(lease -> finish(lease, List.of()));
        }
    }

    /** Commits the same settings again if a season was added late. Every handle then reads the seasons before its next write. */
    public void announceLateSeasons() {
        Ledger late = board.registration().seasons().addedLate();
        Set<String> seasons =
                board.state().hasSeasons() ? Futures.await(late.all()).keySet() : Set.of();
        if (!seasons.isEmpty()) {
            runner().runIfFree(lease -> {
                finish(lease, List.of());
                BoardState state = board.state();
                commit(state, state.definition(), state.revision().seasonEnds(), lease);
                finish(lease, List.of());
                Futures.awaitWrite(late.removeIf(seasons::contains));
            });
        }
    }

    private JobRunner runner() {
        return new JobRunner(ShardSet.root(board), "change");
    }

    /** Returns the state from which the change can be committed. */
    private BoardState prepare(BoardState state, Definition next, Preparation preparation) {
        Definition from = state.definition();
        Revision revision = state.revision();
        boolean splits = next.shards() != from.shards();
        boolean reorders = !splits && (next.exactTop() == 0) != (from.exactTop() == 0);
        if (!splits && !reorders) {
            return state;
        }
        Revision preparing = revision.next(
                from, new Revision.Work(false, splits ? revision.layouts().size() : Revision.NO_LAYOUT, reorders));
        if (splits) {
            List<Integer> layouts = new ArrayList<>(revision.layouts());
            layouts.add(next.shards());
            preparing = preparing.withLayouts(List.copyOf(layouts), revision.layout());
        }
        BoardState prepared = store(state, from, preparing);
        if (splits) {
            preparation.copy(prepared, board.registration().settings().rules(next, Revision.first(next.shards())));
        } else {
            preparation.reorder(prepared, next.exactTop() > 0);
        }
        return prepared;
    }

    private BoardState commit(BoardState from, Definition next, Map<String, List<Instant>> ends, HeldLease lease) {
        Revision revision = from.revision();

        Map<String, Instant> since = new HashMap<>(revision.totalsSince());
        if (next.totals() > from.definition().totals()) {
            Instant start = startOfNewTotals();
            View.of(next.resets()).stream()
                    .skip((long) next.firstTotal() + from.definition().totals())
                    .forEach(total -> since.put(total.name(), start));
        }
        boolean splits = revision.isCopying();
        lease.check();
        Revision.Work cleanup =
                new Revision.Work(true, splits ? revision.layout() : Revision.NO_LAYOUT, revision.ordersAll());
        int layout = splits ? requireNonNull(revision.work()).otherLayout() : revision.layout();
        Revision committed = revision.next(from.definition(), cleanup).withLayouts(revision.layouts(), layout);
        return store(from, next, committed.withTimes(since, ends));
    }

    /** A total moves by differences, so it must start with a period that has no score yet, and that every writer reaches later. */
    private Instant startOfNewTotals() {
        View first = board.views().get(0);
        Instant soon = board.now().plus(Duration.ofMinutes(1));
        Span next = first.at(soon).span();
        Stream<Instant> written = ShardSet.all(board)
                .flatMap(shardSet -> Futures.await(shardSet.shards().inventory()).periods().stream())
                .filter(period -> period.view().equals(first))
                .map(period -> period.span().end());
        return Stream.concat(Stream.of(next.ranked() ? next.end() : soon), written)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private void checkOpen(BoardState state, String id, Instant end) {
        Span season = state.seasons().named(id).orElseThrow();
        View view = state.views().stream()
                .filter(own -> own.schedule() instanceof SeasonList)
                .findAny()
                .orElseThrow();
        Period period = view.at(season.start());
        if (!season.end().equals(end)
                && (period.isOverFor(board.maintenance().grace(), board.now())
                        || ShardSet.all(board)
                                .anyMatch(shardSet ->
                                        Futures.await(shardSet.floors().hasClosed(period))))) {
            throw new IllegalArgumentException(
                    "season '" + id + "' of board '" + board.name() + "' is closed, so its end cannot move");
        }
        // A total that is made longer would miss what was scored after its old end.
        if (end.isAfter(season.end())
                && state.views().indexOf(view) >= state.definition().firstTotal()
                && !board.now().plus(Duration.ofMinutes(1)).isBefore(season.end())) {
            throw new IllegalArgumentException("season '" + id + "' of board '" + board.name()
                    + "' is a total and has ended, so it cannot be made longer");
        }
    }

    /** Ends the stored change, if there is one. The shard sets that are being written to go first. */
    private void finish(HeldLease lease, List<ShardSet> busy) {
        Futures.await(board.known().confirmAlive());
        BoardState state = board.state();
        Revision.Work work = state.revision().work();
        if (work == null) {
            return;
        }
        lease.check();
        if (!work.committed()) {
            Revision.Work callOff = new Revision.Work(true, work.otherLayout(), work.reorders());
            state = store(state, state.definition(), state.revision().next(state.definition(), callOff));
        }
        new Cleanup(board, state, lease).run(busy);
        store(state, state.definition(), state.revision().withoutWork());
    }

    private BoardState store(BoardState from, Definition definition, Revision revision) {
        if (!Futures.awaitWrite(board.registration().revise(from, definition, revision))
                || board.state().revision().number() != revision.number()) {
            throw board.registration().takenOver();
        }
        return board.state();
    }
}
