package io.leaderboard.bench.clients;

import io.leaderboard.Leaderboard;
import io.leaderboard.SubmitResult;
import io.leaderboard.bench.data.Members;
import io.leaderboard.redis.RedisStore;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes that seldom share a call, because they go to many partitions or through many stores. Thread-safe. */
public final class SingleWrites implements LongBinaryOperator, AutoCloseable {
    private final List<RedisStore> stores;
    private final List<Leaderboard> boards;

    private SingleWrites(List<RedisStore> stores, List<Leaderboard> boards) {
        this.stores = stores;
        this.boards = boards;
    }

    /** Opens a board through several stores, or with more than 0 {@code rooms} that many of its partitions. */
    public static SingleWrites connect(String uri, String name, int storeCount, int rooms) {
        List<RedisStore> stores =
                Stream.generate(() -> RedisStore.connect(uri)).limit(storeCount).toList();
        List<Leaderboard> boards = stores.stream()
                .map(store -> Leaderboard.builder(name).manualHousekeeping().build(store))
                .toList();
        return new SingleWrites(
                stores,
                rooms == 0
                        ? boards
                        : IntStream.range(0, rooms)
                                .mapToObj(room -> boards.get(0).partition(Integer.toString(room)))
                                .toList());
    }

    /** Adds points to the member with this index, and returns its new score. */
    @Override
    public long applyAsLong(long member, long points) {
        SubmitResult result = boards.get((int) (member % boards.size())).submit(Members.id((int) member), points);
        return Members.applied(result).score().orElseThrow().longValue();
    }

    @Override
    public void close() {
        stores.forEach(RedisStore::close);
    }
}
