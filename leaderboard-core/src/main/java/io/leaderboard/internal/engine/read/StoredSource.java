package io.leaderboard.internal.engine.read;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.value.MemberHash;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads a stored table, and is used for one read only. The read fails if the shards show different editions. */
public final class StoredSource implements Source {
    static final long ANY_EDITION = -1;
    static final long MIXED_EDITIONS = -2;

    /** A writer whose clock is behind can add to an expired step after the window has moved on. */
    private static final int MAX_ROLLS = 4;

    /** Signals that the table was replaced between the answers of two shards. */
    static final class EditionsDiffer extends RuntimeException {
        private static final long serialVersionUID = 1;

        final long older;
        final long newer;

        EditionsDiffer(long one, long other) {
            super(null, null, false, false);
            older = Math.min(one, other);
            newer = Math.max(one, other);
        }
    }

    private final ShardSet shardSet;
    private final Board board;
    private final List<Shard> shards;
    private final Table table;
    private final AtomicLong edition;
    private final boolean awaitsWholeRoll;
    private volatile boolean behind;

    /** The caller must be in {@code Shards.following}, and pass the shards that it was given. */
    public StoredSource(ShardSet shardSet, List<Shard> shards, Table table) {
        this(shardSet, shards, table, ANY_EDITION, true);
    }

    /** If {@code awaitsWholeRoll} is false, a read does not wait long for a rolling window to drop its expired steps. */
    StoredSource(ShardSet shardSet, List<Shard> shards, Table table, long edition, boolean awaitsWholeRoll) {
        this.shards = shards;
        this.awaitsWholeRoll = awaitsWholeRoll;
        this.shardSet = shardSet;
        this.board = shardSet.board();
        this.table = table;
        this.edition = new AtomicLong(edition);
    }

    /** Returns the edition that has been read so far, or a negative number. */
    public long edition() {
        return edition.get();
    }

    @Override
    public boolean wasBehind() {
        return behind;
    }

    @Override
    public int shards() {
        return shards.size();
    }

    @Override
    public int shardOf(byte[] member) {
        return MemberHash.shardOf(member, shards.size());
    }

    @Override
    public long cap() {
        return board.definition().shown();
    }

    @Override
    public CompletableFuture<List<Slice>> read(int index, List<Query> queries) {
        return ask(
                index,
                shard -> shardSet.store().read(shard, table, queries),
                () -> queries.stream().map(Slice::ofEmptyTable).toList(),
                MAX_ROLLS);
    }

    @Override
    public CompletableFuture<List<Position>> lookUp(int index, List<byte[]> members) {
        return ask(index, shard -> shardSet.store().lookUp(shard, table, members), List::of, MAX_ROLLS);
    }

    @Override
    public CompletableFuture<Scan> scan(int index, String cursor) {
        return ask(index, shard -> shardSet.store().scan(shard, table, cursor), () -> Scan.EMPTY, MAX_ROLLS);
    }

    private <T> CompletableFuture<T> ask(
            int index,
            Function<Shard, CompletableFuture<Optional<Answer<T>>>> question,
            Supplier<T> ifAbsent,
            int rollsLeft) {
        Shard shard = shards.get(index);
        CompletableFuture<Optional<Answer<T>>> asked = rollsLeft == MAX_ROLLS
                        && table.window() != null
                        && board.clockCheck().isFarAhead()
                ? board.clockCheck().beforeUsing(List.of(table)).thenCompose(ignored -> shardSet.ask(shard, question))
                : shardSet.ask(shard, question);
        return asked.thenCompose(found -> {
            if (found.isEmpty()) {
                return completedFuture(ifAbsent.get());
            }
            Answer<T> answer = found.get();

            long seen = edition.compareAndExchange(ANY_EDITION, answer.edition());
            if (seen >= 0 && seen != answer.edition()) {
                throw new EditionsDiffer(seen, answer.edition());
            }
            Optional<CompletableFuture<Void>> roll = answer.behind() && rollsLeft > 0
                    ? board.roller().catchUp(shard, table, awaitsWholeRoll)
                    : Optional.empty();
            if (answer.behind() && roll.isEmpty()) {
                behind = true;
            }
            return roll.isEmpty()
                    ? completedFuture(answer.value())
                    : roll.get()
                            .thenApply(ignored -> awaitsWholeRoll ? rollsLeft - 1 : 0)
                            .exceptionallyCompose(
                                    failure -> unlessRefused(failure).thenApply(ignored -> 0))
                            .thenCompose(left -> ask(index, question, ifAbsent, left));
        });
    }

    /** A user who may not write cannot move a window on. It reads the window as it is, and the page says that it is stale. */
    private static CompletableFuture<Void> unlessRefused(Throwable failure) {
        return Futures.unwrap(failure) instanceof StoreException store
                        && store.reason() == StoreException.Reason.REFUSED
                ? Futures.done()
                : failedFuture(failure);
    }
}
