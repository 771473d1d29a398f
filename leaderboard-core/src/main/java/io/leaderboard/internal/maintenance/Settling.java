package io.leaderboard.internal.maintenance;

import static java.util.Objects.requireNonNull;

import io.leaderboard.BoardPeriod;
import io.leaderboard.LeaderboardException;
import io.leaderboard.RankEntry;
import io.leaderboard.Settlement;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.engine.read.Entry;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.engine.read.Page;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.value.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One handler's attempt to settle one closed period. */
final class Settling implements Settlement {
    private static final ThreadLocal<@Nullable Settling> CURRENT = new ThreadLocal<>();

    private final ShardSet shardSet;
    private final Period period;
    private final BoardPeriod handle;
    private final String handler;
    private final HeldLease lease;
    private final String keySuffix;
    private SettlementProgress progress;
    private boolean completed;

    /** The handler's name must already be escaped. */
    Settling(
            ShardSet shardSet,
            Period period,
            BoardPeriod handle,
            String handler,
            SettlementProgress progress,
            HeldLease lease) {
        this.shardSet = shardSet;
        this.period = period;
        this.handle = handle;
        this.handler = handler;
        this.progress = progress;
        this.lease = lease;
        keySuffix = Futures.await(shardSet.board().known().nameReuse().suffix(shardSet.address(), period.span()));
    }

    /** Returns the settlement whose handler is running on this thread, if there is one. */
    static @Nullable Settling current() {
        return CURRENT.get();
    }

    void run(Settlement.Handler code) throws Exception {
        Settling outer = CURRENT.get();
        CURRENT.set(this);
        try {
            code.settle(this);
        } finally {
            CURRENT.set(outer);
        }
    }

    void asCurrent(Runnable work) {
        CURRENT.set(this);
        try {
            work.run();
        } finally {
            CURRENT.remove();
        }
    }

    HeldLease lease() {
        return lease;
    }

    boolean isOf(ShardSet other) {
        return other.id().equals(shardSet.id())
                && other.board().backend().equals(shardSet.board().backend());
    }

    boolean is(Period other, String escapedHandler) {
        return other.tableName().equals(period.tableName()) && handler.equals(escapedHandler);
    }

    @Override
    public String key() {
        String board = Names.escape(shardSet.board().name());
        return String.join("/", board, shardSet.address().partitionKey(), period.tableName(), handler) + keySuffix;
    }

    @Override
    public Optional<String> partition() {
        return shardSet.partition();
    }

    @Override
    public BoardPeriod period() {
        return handle;
    }

    @Override
    public synchronized Stream<RankEntry> standings() {
        String done = progress.order() == period.order() ? progress.member() : null;
        if (done == null) {
            return after(null);
        }
        Position last = ((Entry) handle.entry(done)
                        .orElseThrow(() -> new LeaderboardException("'" + done + "', the checkpoint of the settlement "
                                + key() + ", is no longer in its standings")))
                .position();
        Predicate<RankEntry> isDone = entry -> shardSet.board().codec().compare(((Entry) entry).position(), last) <= 0;
        return new ResumedStandings(() -> after(null), () -> after(done), isDone, List.of()).stream();
    }

    private Stream<RankEntry> after(@Nullable String done) {
        Reads reads = LiveReads.of(shardSet, now -> period.table()).pinned();
        return Paged.stream((Page before) -> nextPage(reads, before, done).map(this::verified), Page::entries)
                .map(entry -> {
                    lease.check();
                    return entry;
                });
    }

    /** The store may have lost data since the last page, and so before this one was read. */
    private Page verified(Page page) {
        new LossHold(shardSet).verify();
        return page;
    }

    /** The first page starts after the member {@code done}, or at the top if there is none. */
    private static Optional<Page> nextPage(Reads reads, @Nullable Page before, @Nullable String done) {
        if (before == null && done == null) {
            return Optional.of(Futures.await(reads.top(Reads.STREAM_PAGE)));
        }
        Page last =
                before == null ? Futures.await(reads.page(new PageRequest.Around(requireNonNull(done), 0, 0))) : before;
        return last.nextOfAll()
                .map(cursor -> Futures.await(reads.page(new PageRequest.AtCursor(cursor, Reads.STREAM_PAGE))));
    }

    @Override
    public void checkpoint(RankEntry entry) {
        // A checkpoint at a member that is not in the standings would make the next attempt skip every member.
        if (!(entry instanceof Entry && handle.entry(entry.member()).equals(Optional.of(entry)))) {
            throw new IllegalArgumentException(entry + " is not an entry of the standings of " + key());
        }
        if (advance(new SettlementProgress(period.order(), entry.member())).isEmpty()) {
            throw new LeaderboardException("the data of the settlement " + key() + " has been deleted");
        }
    }

    /**
     * Marks the period as settled and returns the new progress. Returns nothing if the partition is gone, for example
     * because the handler deleted it, or if the deletion has done this already.
     */
    Optional<SettlementProgress> complete() {
        if (completed) {
            return Optional.empty();
        }
        completed = true;
        new LossHold(shardSet).check();
        Optional<SettlementProgress> next = advance(new SettlementProgress(period.order() + 1, null));
        Futures.awaitWrite(new AskedPeriods(shardSet).remove(period, handler));
        return next;
    }

    private synchronized Optional<SettlementProgress> advance(SettlementProgress next) {
        String key = SettlementProgress.key(period.view().name(), handler);
        Ledger records = SettlementProgress.records(shardSet);
        Optional<SettlementProgress> stored = Futures.awaitWrite(records.swap(key, progress.text(), next.text()))
                .map(SettlementProgress::parse);
        if (stored.isPresent() && !stored.get().equals(next)) {
            throw new LeaderboardException("the settlement " + key() + " has been taken over by another instance");
        }
        progress = next;
        return stored;
    }
}
