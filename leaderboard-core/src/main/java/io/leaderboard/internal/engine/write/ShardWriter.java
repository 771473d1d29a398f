package io.leaderboard.internal.engine.write;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.ClockCheck;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.catalog.WriteGate;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.spi.WriteReply;
import io.leaderboard.internal.value.MemberHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Routes writes to their shards, and routes them anew if the board's settings have changed. Like the store's futures, its own never
 * fail.
 *
 * @param preparedFor the owner under which the writes' targets were chosen
 * @param retarget chooses a write's targets under later settings
 * @param down the shards that did not answer earlier writes of the same call. They are skipped, because each group of writes would
 *     wait for its own timeout
 */
record ShardWriter(ShardSet shardSet, String preparedFor, UnaryOperator<Write> retarget, Set<ShardId> down) {
    CompletableFuture<List<Ack>> apply(List<Write> writes) {
        ClockCheck clock = shardSet.board().clockCheck();
        WriteGate gate = shardSet.board().gate();
        if (!clock.isFarAhead()) {
            return enter(gate.nextTurn(), writes);
        }
        return clock.beforeUsing(writes.stream()
                        .flatMap(write -> write.targets().stream())
                        .distinct()
                        .toList())
                .thenCompose(ignored -> enter(gate.nextTurn(), writes))
                .exceptionally(refusal -> failed(writes, refusal));
    }

    private CompletableFuture<List<Ack>> enter(long turn, List<Write> writes) {
        WriteGate gate = shardSet.board().gate();
        CompletableFuture<List<Ack>> result = new CompletableFuture<>();
        gate.enter(
                turn,
                state -> Futures.onEnd(route(state, writes), (acks, failure) -> {
                    List<Integer> turnedAway = failure == null ? turnedAway(writes, acks) : List.of();
                    CompletableFuture<List<Ack>> again = turnedAway.isEmpty()
                            ? null
                            : enter(turn, turnedAway.stream().map(writes::get).toList());
                    gate.leave();
                    if (again == null) {
                        result.complete(failure == null ? acks : failed(writes, failure));
                        return;
                    }
                    Futures.onEnd(again, (later, never) -> {
                        List<Ack> all = new ArrayList<>(acks);
                        IntStream.range(0, later.size()).forEach(i -> all.set(turnedAway.get(i), later.get(i)));
                        result.complete(all);
                    });
                }));
        return result;
    }

    /** The steps of a log were counted for one shard, so their reader must prepare them again. */
    private static List<Integer> turnedAway(List<Write> writes, List<Ack> acks) {
        List<Integer> indexes = new ArrayList<>(0);
        for (int i = 0; i < acks.size(); i++) {
            if (acks.get(i).failure() instanceof LayoutChanged && writes.get(i).step() == null) {
                indexes.add(i);
            }
        }
        return indexes;
    }

    private CompletableFuture<List<Ack>> route(BoardState state, List<Write> prepared) {
        try {
            if (state.owner().equals(preparedFor) || prepared.isEmpty()) {
                return send(shardSet.shards().list(state), prepared);
            }
            return prepared.get(0).step() == null
                    ? send(
                            shardSet.shards().list(state),
                            prepared.stream().map(retarget).toList())
                    : failedFuture(new LayoutChanged());
        } catch (RuntimeException | Error e) {
            // The gate must be left in any case.
            return failedFuture(e);
        }
    }

    private CompletableFuture<List<Ack>> send(List<Shard> shards, List<Write> writes) {
        if (writes.size() == 1) {
            return send(Shards.homeOf(writes.get(0).member(), shards), writes);
        }
        int[] homes = new int[writes.size()];
        Map<Integer, List<Write>> byShard = new HashMap<>();
        for (int i = 0; i < homes.length; i++) {
            homes[i] = MemberHash.shardOf(writes.get(i).member(), shards.size());
            byShard.computeIfAbsent(homes[i], ignored -> new ArrayList<>()).add(writes.get(i));
        }
        Map<Integer, CompletableFuture<Iterator<Ack>>> answers = new HashMap<>();
        byShard.forEach(
                (home, own) -> answers.put(home, send(shards.get(home), own).thenApply(List::iterator)));
        return Futures.all(List.copyOf(answers.values()))
                .thenApply(ignored -> Arrays.stream(homes)
                        .mapToObj(
                                home -> requireNonNull(answers.get(home)).join().next())
                        .toList());
    }

    private CompletableFuture<List<Ack>> send(Shard shard, List<Write> writes) {
        if (!down.isEmpty() && down.contains(shard.id())) {
            return completedFuture(failed(
                    writes,
                    new StoreException(
                            StoreException.Reason.UNAVAILABLE,
                            "not sent, because the store did not answer earlier writes of the same call")));
        }
        Board board = shardSet.board();
        return shardSet.store()
                .apply(shard, writes)
                .thenCompose(reply -> acksOf(shard, reply))
                .thenApply(acks -> {
                    // The store has lost the board, and this handle has since joined the one that another instance
                    // stored.
                    if (!board.registration().owns(shard)
                            && acks.stream()
                                    .allMatch(
                                            ack -> ack.failure() instanceof StoreException e && !e.mayHaveApplied())) {
                        return failed(writes, new LayoutChanged());
                    }
                    for (Ack ack : acks) {
                        if (ack.failure() instanceof StoreException e
                                && e.reason() == StoreException.Reason.UNAVAILABLE) {
                            down.add(shard.id());
                        }
                    }

                    return acks;
                });
    }

    private CompletableFuture<List<Ack>> acksOf(Shard shard, WriteReply reply) {
        if (reply instanceof WriteReply.NotOpen notOpen) {
            // The call is inside thenCompose so that the store gets a future even if opening throws.
            CompletableFuture<Void> opening = Futures.done()
                    .thenCompose(ignored -> shardSet.isRoot()
                            ? Futures.done()
                            : shardSet.board().coverPartitions())
                    .thenCompose(ignored -> shardSet.openings().openForWrite(shard, notOpen.exclusions()));
            return notOpen.resumeAfter().apply(opening).thenCompose(next -> acksOf(shard, next));
        }
        return completedFuture(((WriteReply.Done) reply).acks());
    }

    private static List<Ack> failed(List<Write> writes, Throwable failure) {
        return Collections.nCopies(writes.size(), Ack.failed(Futures.asFailure(failure)));
    }
}
