package io.leaderboard.internal.engine.read;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** The shards of one ranking. */
public interface Source {
    default int shards() {
        return 1;
    }

    /** Returns the index of the shard that holds a member. */
    default int shardOf(byte[] member) {
        return 0;
    }

    /** Returns how many members the ranking shows at most. */
    long cap();

    /** Returns whether any answer so far included a step that has already left the rolling window. */
    default boolean wasBehind() {
        return false;
    }

    CompletableFuture<List<Slice>> read(int shard, List<Query> queries);

    /** Returns the positions of those members that the shard has, in the members' order. */
    CompletableFuture<List<Position>> lookUp(int shard, List<byte[]> members);

    /** Only the store has members that are not in order, so a scan that gets elsewhere has lost its table. */
    default CompletableFuture<Scan> scan(int shard, String cursor) {
        return CompletableFuture.failedFuture(
                new LeaderboardException("a period left the store while it was being read; start again"));
    }

    default CompletableFuture<Slice> read(int shard, Query query) {
        return read(shard, List.of(query)).thenApply(slices -> slices.get(0));
    }

    default CompletableFuture<List<Slice>> readAll(Query query) {
        return Futures.each(shards(), shard -> read(shard, query));
    }

    /** Groups the members by the shard that holds them, runs a task for each group, and joins the results. */
    default <T> CompletableFuture<List<T>> atHomes(
            List<byte[]> members, BiFunction<Integer, List<byte[]>, CompletableFuture<List<T>>> task) {
        if (shards() == 1 && !members.isEmpty()) {
            return task.apply(0, members);
        }
        Map<Integer, List<byte[]>> homes = new HashMap<>();
        members.forEach(member -> homes.computeIfAbsent(shardOf(member), ignored -> new ArrayList<>())
                .add(member));
        List<CompletableFuture<List<T>>> answers = new ArrayList<>();
        homes.forEach((shard, own) -> answers.add(task.apply(shard, own)));
        return Futures.all(answers).thenApply(lists -> {
            List<T> joined = new ArrayList<>();
            lists.forEach(joined::addAll);
            return joined;
        });
    }
}
