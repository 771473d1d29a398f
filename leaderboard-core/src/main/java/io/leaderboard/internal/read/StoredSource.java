package io.leaderboard.internal.read;

import io.leaderboard.internal.board.Board;
import io.leaderboard.spi.Found;
import io.leaderboard.spi.Position;
import io.leaderboard.spi.Query;
import io.leaderboard.spi.Slice;
import io.leaderboard.spi.Table;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A table of a board in its store. */
public record StoredSource(Board board, Table table) implements Source {
    @Override
    public int shards() {
        return board.shards().size();
    }

    @Override
    public long cap() {
        return board.definition().cap() == 0
                ? Long.MAX_VALUE
                : board.definition().cap();
    }

    @Override
    public CompletableFuture<List<Slice>> read(int shard, List<Query> queries) {
        return board.orIfAbsent(
                board.backend().shards().read(board.shards().get(shard), table, queries),
                () -> queries.stream().map(Slice::ofEmptyTable).toList());
    }

    @Override
    public CompletableFuture<List<Position>> lookUp(int shard, List<byte[]> members) {
        return board.orIfAbsent(
                        board.backend().shards().lookUp(board.shards().get(shard), table, members),
                        () -> new Found(List.of(), 0))
                .thenApply(Found::positions);
    }
}
