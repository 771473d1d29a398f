package io.leaderboard.internal.upkeep;

import static java.util.Objects.requireNonNull;

import io.leaderboard.BoardPeriod;
import io.leaderboard.LeaderboardException;
import io.leaderboard.RankEntry;
import io.leaderboard.Settlement;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.Paged;
import io.leaderboard.internal.board.Scope;
import io.leaderboard.internal.read.Entry;
import io.leaderboard.internal.read.LiveRunner;
import io.leaderboard.internal.read.Page;
import io.leaderboard.internal.read.Reads;
import io.leaderboard.internal.time.Period;
import java.util.Optional;
import java.util.stream.Stream;

/** One handler's attempt at one closed period. */
final class Settling implements Settlement {
    private final Scope scope;
    private final Period period;
    private final BoardPeriod handle;
    private final String handler;
    private final HeldLease lease;
    private Mark mark;

    /** The handler's name is escaped. */
    Settling(Scope scope, Period period, BoardPeriod handle, String handler, Mark mark, HeldLease lease) {
        this.scope = scope;
        this.period = period;
        this.handle = handle;
        this.handler = handler;
        this.mark = mark;
        this.lease = lease;
    }

    @Override
    public String key() {
        return String.join(
                "/",
                Names.escape(scope.board().name()),
                scope.partitionKey(),
                period.table().name(),
                handler);
    }

    @Override
    public Optional<String> partition() {
        return scope.partition();
    }

    @Override
    public BoardPeriod period() {
        return handle;
    }

    @Override
    public synchronized Stream<RankEntry> standings() {
        String done = mark.order() == period.table().order() ? mark.member() : null;
        Reads reads = LiveRunner.of(scope, now -> period.table()).reads();
        return Paged.stream(
                        (Page before) -> before == null && done == null
                                ? Optional.of(Futures.await(reads.top(Reads.STREAM_PAGE), false))
                                : (before == null
                                                ? Futures.await(reads.around(requireNonNull(done), 0, 0), false)
                                                : before)
                                        .next()
                                        .map(cursor -> Futures.await(reads.page(cursor, Reads.STREAM_PAGE), false)),
                        Page::entries)
                .map(entry -> {
                    lease.check();
                    return entry;
                });
    }

    @Override
    public void checkpoint(RankEntry entry) {
        // Going on after a member that is not here would skip everybody.
        if (!(entry instanceof Entry && handle.entry(entry.member()).equals(Optional.of(entry)))) {
            throw new IllegalArgumentException(entry + " is not an entry of the standings of " + key());
        }
        if (advance(new Mark(period.table().order(), entry.member())).isEmpty()) {
            throw new LeaderboardException("the data of the settlement " + key() + " has been deleted");
        }
    }

    /** Returns the mark behind this period, or nothing if the partition is gone, as when the handler has deleted it. */
    Optional<Mark> complete() {
        return advance(new Mark(period.table().order() + 1, null));
    }

    private synchronized Optional<Mark> advance(Mark next) {
        Optional<Mark> stored = Futures.await(
                        Mark.records(scope).swap(Mark.key(period.view().name(), handler), mark.text(), next.text()),
                        true)
                .map(Mark::parse);
        if (stored.isPresent() && !stored.get().equals(next)) {
            throw new LeaderboardException("the settlement " + key() + " has been taken over by another instance");
        }
        mark = next;
        return stored;
    }
}
