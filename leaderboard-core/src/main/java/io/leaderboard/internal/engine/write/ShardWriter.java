package io.leaderboard.internal.engine.write;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.MemberHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Routes a shard set's writes to their shards, and routes them anew if the board's settings have changed. Like the store's
 * futures, its own never fail.
 */
final class ShardWriter implements ShardStore.Opener {
    private final ShardSet shardSet;
    private final Board board;

    ShardWriter(ShardSet shardSet) {
        this.shardSet = shardSet;
        board = shardSet.board();
    }

    /**
     * Sends the writes in groups of limited size, so that one caller cannot fill the store's queue.
     *
     * @param preparedIn the state in which the writes' targets were chosen
     * @param retarget chooses a write's targets under later settings
     */
    CompletableFuture<List<Ack>> apply(BoardState preparedIn, UnaryOperator<Write> retarget, List<Write> writes) {
        int window = board.backend().shards().writeWindow();
        if (writes.size() <= window) {
            return new Sending<>(preparedIn, retarget, writes, null, Function.identity()).begin();
        }
        Set<ShardId> down = ConcurrentHashMap.newKeySet();
        return Futures.inPieces(
                writes, window, piece -> new Sending<>(preparedIn, retarget, piece, down, Function.identity()).begin());
    }

    /** Sends one write. The future has what the function makes of the answer, or what it throws. */
    <T> CompletableFuture<T> apply(
            BoardState preparedIn, UnaryOperator<Write> retarget, Write write, Function<List<Ack>, T> making) {
        return new Sending<>(preparedIn, retarget, List.of(write), null, making).begin();
    }

    @Override
    public CompletableFuture<Void> open(Shard shard, long exclusions) {
        return (shardSet.isRoot() ? Futures.done() : board.coverPartitions())
                .thenCompose(ignored -> shardSet.openings().openForWrite(shard, exclusions));
    }

    /** Writes on their way through the gate. It is its own future and callback, so that a write makes few objects. */
    private final class Sending<T> extends CompletableFuture<T>
            implements Consumer<BoardState>, BiConsumer<List<Ack>, @Nullable Throwable> {
        private final BoardState preparedIn;
        private final UnaryOperator<Write> retarget;
        private final List<Write> writes;

        // Shards that did not answer an earlier group of the same call. Each further group would wait for its own
        // timeout.
        private final @Nullable Set<ShardId> down;
        private final Function<List<Ack>, T> making;
        private BoardState sentIn;
        private long turn;

        Sending(
                BoardState preparedIn,
                UnaryOperator<Write> retarget,
                List<Write> writes,
                @Nullable Set<ShardId> down,
                Function<List<Ack>, T> making) {
            this.preparedIn = preparedIn;
            this.retarget = retarget;
            this.writes = writes;
            this.down = down;
            this.making = making;
            sentIn = preparedIn;
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        Sending<T> begin() {
            if (!board.clockCheck().isFarAhead()) {
                return enter(board.gate().nextTurn());
            }
            List<Table> tables = writes.stream()
                    .flatMap(write -> write.targets().stream())
                    .distinct()
                    .toList();
            Futures.onEnd(board.clockCheck().beforeUsing(tables), (ignored, refusal) -> {
                if (refusal == null) {
                    enter(board.gate().nextTurn());
                } else {
                    end(Ack.allFailed(writes, refusal));
                }
            });
            return this;
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        @Override
        public void accept(BoardState state) {
            sentIn = state;
            route(state).whenComplete(this);
        }

        private Sending<T> enter(long ownTurn) {
            turn = ownTurn;
            board.gate().enter(turn, this);
            return this;
        }

        private CompletableFuture<List<Ack>> route(BoardState state) {
            try {
                if (state.owner().equals(preparedIn.owner()) || writes.isEmpty()) {
                    return send(shardSet.shards().list(state), writes);
                }
                return writes.get(0).step() == null
                        ? send(
                                shardSet.shards().list(state),
                                writes.stream().map(retarget).toList())
                        : failedFuture(new LayoutChanged());
            } catch (RuntimeException | Error e) {
                // The gate must be left in any case.
                return failedFuture(e);
            }
        }

        /** Takes the store's answers. The steps of a log were counted for one shard, so their reader must prepare them again. */
        @Override
        public void accept(List<Ack> given, @Nullable Throwable failure) {
            List<Ack> acks = failure != null
                    ? Ack.allFailed(writes, failure)
                    : sentIn.owner().equals(board.state().owner()) ? given : withLostShards(given);
            int first = 0;
            while (first < acks.size() && !(acks.get(first).failure() instanceof LayoutChanged)) {
                first++;
            }
            if (first == acks.size() || failure != null || writes.get(first).step() != null) {
                board.gate().leave();
                end(acks);
                return;
            }
            int[] turnedAway = IntStream.range(first, acks.size())
                    .filter(i -> acks.get(i).failure() instanceof LayoutChanged)
                    .toArray();
            Sending<List<Ack>> again = new Sending<List<Ack>>(
                            preparedIn,
                            retarget,
                            Arrays.stream(turnedAway).mapToObj(writes::get).toList(),
                            down,
                            Function.identity())
                    .enter(turn);
            board.gate().leave();
            Futures.onEnd(again, (later, never) -> {
                List<Ack> all = new ArrayList<>(acks);
                IntStream.range(0, later.size()).forEach(i -> all.set(turnedAway[i], later.get(i)));
                end(all);
            });
        }

        private void end(List<Ack> acks) {
            try {
                complete(making.apply(acks));
            } catch (RuntimeException | Error e) {
                completeExceptionally(e);
            }
        }

        /** If the store has lost the board, the handle joins the one that another instance stores. A shard that took nothing has then moved. */
        private List<Ack> withLostShards(List<Ack> acks) {
            int[] homes = homes(shardSet.shards().list(sentIn), writes);
            Set<Integer> reached = IntStream.range(0, homes.length)
                    .filter(i -> !(acks.get(i).failure() instanceof StoreException e) || e.mayHaveApplied())
                    .mapToObj(i -> homes[i])
                    .collect(Collectors.toSet());
            return IntStream.range(0, homes.length)
                    .mapToObj(i -> reached.contains(homes[i]) ? acks.get(i) : Ack.failed(new LayoutChanged()))
                    .toList();
        }

        private CompletableFuture<List<Ack>> send(List<Shard> shards, List<Write> routed) {
            if (routed.size() == 1 || (shards.size() == 1 && !routed.isEmpty())) {
                return send(shards.get(MemberHash.shardOf(routed.get(0).member(), shards.size())), routed);
            }
            int[] homes = homes(shards, routed);
            Map<Integer, List<Write>> byShard = new HashMap<>();
            for (int i = 0; i < homes.length; i++) {
                byShard.computeIfAbsent(homes[i], ignored -> new ArrayList<>()).add(routed.get(i));
            }
            Map<Integer, CompletableFuture<Iterator<Ack>>> answers = new HashMap<>();
            byShard.forEach(
                    (home, own) -> answers.put(home, send(shards.get(home), own).thenApply(List::iterator)));
            return Futures.all(List.copyOf(answers.values()))
                    .thenApply(ignored -> Arrays.stream(homes)
                            .mapToObj(home ->
                                    requireNonNull(answers.get(home)).join().next())
                            .toList());
        }

        private CompletableFuture<List<Ack>> send(Shard shard, List<Write> own) {
            Set<ShardId> skipped = down;
            if (skipped != null && skipped.contains(shard.id())) {
                return completedFuture(Ack.allFailed(
                        own,
                        new StoreException(
                                Reason.UNAVAILABLE,
                                "not sent, because the store did not answer earlier writes of the same call")));
            }
            CompletableFuture<List<Ack>> acks = board.backend().shards().apply(shard, own, ShardWriter.this);
            return skipped == null
                    ? acks
                    : acks.thenApply(all -> {
                        if (all.stream()
                                .anyMatch(ack -> ack.failure() instanceof StoreException e
                                        && e.reason() == Reason.UNAVAILABLE)) {
                            skipped.add(shard.id());
                        }
                        return all;
                    });
        }
    }

    private static int[] homes(List<Shard> shards, List<Write> writes) {
        return writes.stream()
                .mapToInt(write -> MemberHash.shardOf(write.member(), shards.size()))
                .toArray();
    }
}
