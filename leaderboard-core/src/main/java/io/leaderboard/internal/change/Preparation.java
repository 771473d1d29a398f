package io.leaderboard.internal.change;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.internal.calls.Tally;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.ShardMove;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.spi.Shard;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The work on a board's data before a change is committed. Its methods block. */
final class Preparation {
    /** Each step keeps a server busy for a few milliseconds, and other calls queue behind these. */
    private static final int STEPS_AT_ONCE = 4;

    private static final int MAX_PASSES = 10;
    private static final int MAX_BUSY = 10_000;

    /** Copying this many changes under the seal takes some tens of milliseconds. */
    private static final int SMALL_BACKLOG = 2_000;

    /** A round takes at least this many notes, unless it is the last. */
    private static final int NOTES_PER_ROUND = 500;

    private final Board board;
    private final HeldLease lease;
    private final Consumer<Progress> progress;
    private long copied;
    private long total;
    private long backlog;
    private final Set<ShardSet> busy = new LinkedHashSet<>();

    Preparation(Board board, HeldLease lease, Consumer<Progress> progress) {
        this.board = board;
        this.lease = lease;
        this.progress = progress;
    }

    Tally tally() {
        return new Tally(Math.min(total, copied), total, 0);
    }

    /** Returns the shard sets that were written to during the copy. */
    List<ShardSet> busy() {
        return List.copyOf(busy);
    }

    /** Fills the new shards until they are close behind the old ones. */
    void copy(BoardState state, Rules next) {
        begin(state);
        for (int sweep = 0; sweep < MAX_PASSES; sweep++) {
            long before = copied;
            pass(ShardSet.all(board), state, next);
            for (int pass = 0; pass < MAX_PASSES && backlog > SMALL_BACKLOG; pass++) {
                pass(busy().stream(), state, next);
            }
            // A sweep that has copied whole tables took long, and anything may have changed behind it.
            if (sweep > 0 && copied - before <= SMALL_BACKLOG) {
                return;
            }
        }
    }

    /** Gives every table a sample, or puts all its members in order. Writes keep both up to date meanwhile. */
    void reorder(BoardState state, boolean sample) {
        begin(state);
        ShardSet.all(board).forEach(shardSet -> {
            for (Shard shard : shardSet.shards().list(state)) {
                Reordering reordering = new Reordering(shardSet, state, shard, this::report);
                if (sample) {
                    reordering.sampleAll();
                }
                reordering.orderAll();
            }
            if (!sample) {
                report(size(shardSet));
            }
        });
    }

    /** Every shard must follow the rules of the preparation before any is worked on. */
    private void begin(BoardState state) {
        ShardSet.all(board).forEach(shardSet -> {
            lease.check();
            Futures.awaitWrite(shardSet.shards().align(state).thenCompose(ignored -> shardSet.checkWhole()));
            total += size(shardSet);
        });
        report(0);
    }

    private static long size(ShardSet shardSet) {
        return Futures.await(shardSet.shards().inventory()).periods().stream()
                .mapToLong(period -> Futures.await(
                        LiveReads.of(shardSet, now -> period.table()).size()))
                .sum();
    }

    /** Finds the busy shard sets anew, and as the backlog how many notes the parents had when their turn came. */
    private void pass(Stream<ShardSet> shardSets, BoardState state, Rules next) {
        busy.clear();
        backlog = 0;
        List<Running> running = new ArrayList<>();
        shardSets.forEachOrdered(shardSet -> {
            for (ShardMove move : shardSet.shards().moves(state, next)) {
                running.add(new Running(shardSet, move));
                stepUntil(STEPS_AT_ONCE - 1, running, state);
            }
        });
        stepUntil(0, running, state);
    }

    private void stepUntil(int mostLeft, List<Running> running, BoardState state) {
        while (running.size() > mostLeft) {
            Futures.awaitWrite(
                    Futures.forAll(running, own -> own.shardSet.shards().within(state, own.move::step)));
            for (Running own : List.copyOf(running)) {
                own.checkGaining();
                report(own.move.takeCopied());
                if (own.move.isDone()) {
                    running.remove(own);
                    backlog += own.mostNotes;
                    if (own.mostNotes > 0 && (busy.size() < MAX_BUSY || own.shardSet.isRoot())) {
                        busy.add(own.shardSet);
                    }
                }
            }
        }
    }

    /** Watches whether one parent's copy gains on its writers. */
    private static final class Running {
        private static final int PATIENCE = 5;

        final ShardSet shardSet;
        final ShardMove move;
        long mostNotes;
        private long notesAtCheck = Long.MAX_VALUE;
        private long nextCheck = 2;
        private int losses;

        Running(ShardSet shardSet, ShardMove move) {
            this.shardSet = shardSet;
            this.move = move;
        }

        /** Compares the backlog each time that as many notes have been taken as there were. */
        void checkGaining() {
            mostNotes = Math.max(mostNotes, move.backlog());
            if (move.rounds() >= nextCheck) {
                losses = move.backlog() >= notesAtCheck ? losses + 1 : 0;
                notesAtCheck = move.backlog();
                nextCheck = move.rounds() + Math.max(PATIENCE, notesAtCheck / NOTES_PER_ROUND);
                if (losses == PATIENCE) {
                    throw new LeaderboardException(
                            shardSet
                                    + " is written faster than it can be copied; the change is called off. Run it when there are fewer writes");
                }
            }
        }
    }

    private void report(long members) {
        lease.check();
        copied += members;
        if (members > 0) {
            progress.accept(tally());
        }
    }
}
