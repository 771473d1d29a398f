package io.leaderboard.internal.mirror;

import static io.leaderboard.internal.mirror.Outages.isOutage;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.DaemonThreads;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.mirror.TableFollower.Outline;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows whichever period of one view is current, on a thread of its own, and tells readers what they can rely on. */
public final class ViewMirror {
    private static final Logger LOG = LoggerFactory.getLogger(ViewMirror.class);
    private static final long PAUSE_IN_OUTAGE = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long PAUSE_AFTER_REFUSAL = TimeUnit.SECONDS.toNanos(2);

    /** What one edition of a period needed when it did not fit. It spares loading it again in vain. */
    private record TooLarge(String table, long edition, long members, long bytes) {
        /** Further members count with the least, because the few of a small ranking say little about them. */
        long bytesFor(TableFollower fresh, long now) {
            if (!table.equals(fresh.name) || edition != Math.max(0, fresh.edition())) {
                return 0;
            }
            return now < members
                    ? (long) ((double) bytes * (double) now / (double) members)
                    : bytes + fresh.table.index.bytesFor(now) - fresh.table.index.bytesFor(members);
        }
    }

    final ShardSet shardSet;
    final String viewName;
    final LongSupplier ticker;
    final Demands demands;
    private final Board board;
    private final MemoryBudget budget;
    private final Thread thread;
    private final AtomicLong reloads = new AtomicLong();
    private volatile @Nullable Holding holding;
    private volatile @Nullable LeaderboardException failure;
    private volatile @Nullable Throwable readFailure;
    private volatile long members;
    private volatile long bytes;
    private volatile boolean closed;

    // Only the thread uses these.
    private @Nullable TableFollower follower;
    private CompletableFuture<?> trialRead = Futures.done();
    private long expectedMembers;
    private @Nullable TooLarge tooLarge;

    public ViewMirror(ShardSet shardSet, String viewName, MemoryBudget budget, LongSupplier ticker) {
        this.shardSet = shardSet;
        this.viewName = viewName;
        this.budget = budget;
        this.ticker = ticker;
        board = shardSet.board();
        thread = DaemonThreads.named("mirror").newThread(this::run);
        demands = new Demands(() -> LockSupport.unpark(thread));
    }

    public void start() {
        thread.start();
    }

    /** Returns once the thread has let go of the members. */
    public void close() {
        closed = true;
        thread.interrupt();
        demands.ended().join();
    }

    /** Returns null until the period has been loaded. */
    @Nullable
    Holding holding() {
        return holding;
    }

    boolean isOf(PeriodRanking ranking) {
        Holding held = holding;
        return held != null && held.isOf(ranking.period().table());
    }

    /** Returns why the last round failed, or null if it did not. */
    public @Nullable LeaderboardException failure() {
        return failure;
    }

    /** Returns the outage that a read from the store would meet, or null if none is known. */
    @Nullable
    Throwable outageOfReads() {
        Throwable thrown = readFailure;
        return failure != null && thrown != null && isOutage(Futures.unwrap(thrown)) ? Futures.unwrap(thrown) : null;
    }

    public long members() {
        return members;
    }

    public long bytes() {
        return bytes;
    }

    public long reloads() {
        return reloads.get();
    }

    /** Returns how far the mirror is behind the store at most, or -1 while it does not hold the current period. */
    public long lagNanos() {
        Holding held = holding;
        return held == null || !held.isOf(currentTable())
                ? -1
                : ticker.getAsLong() - held.confirmed().nanos();
    }

    /** Returns whether the mirror has shown all that the store had acknowledged before this call. Waits for up to a second. */
    public boolean catchUp() {
        return Futures.await(demands.ofAll(false)) && lagNanos() >= 0;
    }

    private void run() {
        try {
            while (!closed) {
                try {
                    pause(round());
                } catch (RuntimeException e) {
                    pause(failed(Futures.asFailure(e)));
                }
            }
        } catch (Error e) {
            failure = Futures.asFailure(e);
            throw e;
        } finally {
            discard();
            demands.end();
        }
    }

    private void pause(long nanos) {
        // A demand must not cut the pause after a failure short, or each write would bring another attempt.
        long until = System.nanoTime() + nanos;
        do {
            demands.refuseIf(failure != null && !isOutage(failure));
            LockSupport.parkNanos(until - System.nanoTime());
        } while (failure != null && !isOutage(failure) && !closed && System.nanoTime() - until < 0);
    }

    /** Returns how many nanoseconds to wait for the next round, unless a demand comes. */
    private long round() {
        long lastDemand = demands.lastNumber();
        List<Demand> open = demands.openUpTo(lastDemand);
        Table period = currentTable();
        Table.Window window = period.window();
        Moment began = new Moment(ticker.getAsLong(), board.now(), lastDemand, window == null ? 0 : window.oldest());
        TableFollower current = follower != null && follower.name.equals(period.name()) ? follower : begin(period);
        List<Demand> met = current.round(period, open, began);
        if (met == null) {
            reloads.incrementAndGet();
            discard();
            return 0;
        }
        publish(current, period);
        met.forEach(demand -> demand.shown().complete(true));
        if (current.isLoading() && !current.isAboutToBeLoaded()) {
            // These callers need not wait for a long load, because their reads go to the store until it shows their
            // writes.
            open.stream()
                    .filter(demand -> holding == null || demand.members().isEmpty())
                    .forEach(demand -> demand.shown().complete(false));
        }
        // Waiting for the store may have used up the signal of a new demand.
        return demands.lastNumber() > lastDemand ? 0 : current.nanosToWait();
    }

    private TableFollower begin(Table period) {
        discard();
        Outline stored = Futures.await(Outline.read(shardSet, period));
        TableFollower fresh = new TableFollower(shardSet, period, stored.edition(), reloads::incrementAndGet);
        expectedMembers = stored.size();
        long known = tooLarge == null ? 0 : tooLarge.bytesFor(fresh, expectedMembers);
        budget.claim(this, Math.max(known, fresh.table.index.bytesFor(expectedMembers)), expectedMembers);
        fresh.table.reserve((int) expectedMembers);
        follower = fresh;
        return fresh;
    }

    private void publish(TableFollower current, Table period) {
        Moment confirmed = current.confirmed();
        members = current.table.index.size();
        bytes = current.table.index.bytes();
        expectedMembers = Math.max(members, current.storedMembers());
        budget.claim(this, confirmed == null ? current.table.index.bytesFor(expectedMembers) : bytes, expectedMembers);
        LeaderboardException outage = current.outage();
        if (outage != null) {
            noteFailure(outage);
            return;
        }
        if (confirmed != null) {
            // A page from memory does not wait to hear of a loss, so the handle must know beforehand.
            board.losses().affect(shardSet.address());
            Instant frozenAt = board.state().rules().decays()
                    ? Futures.await(shardSet.floors().frozenAt(viewName)).orElse(null)
                    : null;
            if (holding == null) {
                current.table.reserve(0);
                tooLarge = null;
            }
            holding = new Holding(
                    period.name(), current.edition(), current.table, confirmed, !current.isLoading(), frozenAt);
        }
        if (failure != null && current.hasHeardFromStore()) {
            LOG.info("The mirror of {} follows the store again", this);
            readFailure = null;
            failure = null;
        }
    }

    private long failed(LeaderboardException cause) {
        if (cause instanceof MemoryBudget.Exceeded exceeded && follower != null) {
            tooLarge =
                    new TooLarge(follower.name, Math.max(0, follower.edition()), expectedMembers, exceeded.neededBytes);
        }
        noteFailure(cause);
        demands.refuseIf(true);
        return closed ? 0 : isOutage(cause) ? PAUSE_IN_OUTAGE : PAUSE_AFTER_REFUSAL;
    }

    /** Only an outage leaves the members in use. Any other cause must reach the readers, so they go to the store. */
    private void noteFailure(LeaderboardException cause) {
        boolean isOver = cause instanceof BoardDeletedException
                || (cause instanceof StoreException store && store.reason() == Reason.CLOSED);
        if (!closed && !isOver && (failure == null || isOutage(failure) != isOutage(cause))) {
            LOG.warn("The mirror of {} cannot follow the store, and will try again: {}", this, cause.getMessage());
        }
        Holding held = holding;
        if (!isOutage(cause)) {
            discard();
        } else if (held != null) {
            holding = held.interrupted();
            // A server can answer reads while it turns away the write that keeps a feed going.
            trialRead = trialRead.isDone()
                    ? shardSet.version().handle((version, thrown) -> readFailure = thrown)
                    : trialRead;
        }
        failure = closed ? failure : cause;
        if (isOver) {
            closed = true;
        }
    }

    private void discard() {
        holding = null;
        follower = null;
        members = 0;
        bytes = 0;
        budget.release(this);
    }

    private Table currentTable() {
        View view = board.views().stream()
                .filter(own -> own.name().equals(viewName))
                .findAny()
                .orElseThrow(() -> new LeaderboardException(shardSet + " no longer has the view " + viewName));
        return view.current(board.now()).table();
    }

    @Override
    public String toString() {
        return shardSet + (board.views().size() > 1 ? ", view " + viewName + "," : "");
    }
}
