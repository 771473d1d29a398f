package io.leaderboard.internal.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Ack;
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
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one writer of a shard set. It takes each write to its member's shard. A write's failure is in its {@link Ack}. */
public final class ShardWriter {
    private final Shards shards;
    private final Registration board;
    private final ShardStore.Opener opener;
    private final Routing toEveryShard = new Routing(null);

    ShardWriter(Shards shards, ShardStore.Opener opener) {
        this.shards = shards;
        this.opener = opener;
        board = shards.address().board();
    }

    /** Sends writes whose targets do not depend on the board's settings. */
    public CompletableFuture<List<Ack>> apply(List<Write> writes) {
        return apply(board.state(), UnaryOperator.identity(), writes);
    }

    /** As {@link #apply(List)}, but the future fails if a write does. */
    public CompletableFuture<Void> applyAll(List<Write> writes) {
        return writes.isEmpty() ? Futures.done() : apply(writes).thenAccept(acks -> acks.forEach(Ack::isApplied));
    }

    /**
     * Sends the writes in groups of limited size, so that one caller cannot fill the store's queue.
     *
     * @param preparedIn the state in which the writes' targets were chosen
     * @param retarget chooses a write's targets under later settings
     */
    public CompletableFuture<List<Ack>> apply(
            BoardState preparedIn, UnaryOperator<Write> retarget, List<Write> writes) {
        int window = board.backend().shards().writeWindow();
        Routing route = writes.size() <= window ? toEveryShard : new Routing(ConcurrentHashMap.newKeySet());
        return Futures.inPieces(
                writes,
                window,
                piece -> board.order().send(route, null, preparedIn, retarget, piece, Function.identity()));
    }

    /**
     * Sends one write. The future has what {@code making} makes of the answer, or what it throws.
     *
     * @param member whose earlier calls the write must not pass; or null for a step of a call that runs {@link WriteOrder#alone}
     */
    public <T> CompletableFuture<T> apply(
            @Nullable String member,
            BoardState preparedIn,
            UnaryOperator<Write> retarget,
            Write write,
            Function<List<Ack>, T> making) {
        return board.order().send(toEveryShard, member, preparedIn, retarget, List.of(write), making);
    }

    private final class Routing implements WriteOrder.Route {
        // Shards that did not answer an earlier group of the same call. Each further group would wait for its own
        // timeout.
        private final @Nullable Set<ShardId> down;

        Routing(@Nullable Set<ShardId> down) {
            this.down = down;
        }

        @Override
        public int[] homes(BoardState state, List<Write> writes) {
            int count = shards.list(state).size();
            return writes.stream()
                    .mapToInt(write -> MemberHash.shardOf(write.member(), count))
                    .toArray();
        }

        @Override
        public CompletableFuture<List<Ack>> send(BoardState state, List<Write> writes) {
            List<Shard> inUse = shards.list(state);
            if (writes.size() == 1 || (inUse.size() == 1 && !writes.isEmpty())) {
                return sendTo(Shards.homeOf(writes.get(0).member(), inUse), writes);
            }
            int[] homes = homes(state, writes);
            Map<Integer, List<Write>> byShard = new HashMap<>();
            for (int i = 0; i < homes.length; i++) {
                byShard.computeIfAbsent(homes[i], ignored -> new ArrayList<>()).add(writes.get(i));
            }
            Map<Integer, CompletableFuture<Iterator<Ack>>> answers = new HashMap<>();
            byShard.forEach((home, own) ->
                    answers.put(home, sendTo(inUse.get(home), own).thenApply(List::iterator)));
            return Futures.all(List.copyOf(answers.values()))
                    .thenApply(ignored -> Arrays.stream(homes)
                            .mapToObj(home ->
                                    requireNonNull(answers.get(home)).join().next())
                            .toList());
        }

        private CompletableFuture<List<Ack>> sendTo(Shard shard, List<Write> own) {
            Set<ShardId> skipped = down;
            if (skipped != null && skipped.contains(shard.id())) {
                return completedFuture(Ack.allFailed(
                        own,
                        new StoreException(
                                Reason.UNAVAILABLE,
                                "not sent, because the store did not answer earlier writes of the same call")));
            }
            CompletableFuture<List<Ack>> acks = board.backend().shards().apply(shard, own, opener);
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
}
