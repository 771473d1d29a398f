package io.leaderboard.internal.engine.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.value.Limits;
import java.util.concurrent.CompletableFuture;

/** Tells how many more submissions a board takes from a member. */
public record Attempts(ShardSet shardSet) {
    public CompletableFuture<Integer> leftFor(String member) {
        Board board = shardSet.board();
        byte[] id = Limits.memberBytes(member);
        return (board.state().attempts() == null ? board.known().confirmAlive() : Futures.done())
                .thenCompose(ignored -> shardSet.shards().following(shards -> {
                    View attempts = board.state().attempts();
                    if (attempts == null) {
                        return completedFuture(Integer.MAX_VALUE);
                    }
                    Period period = attempts.current(board.now());
                    Shard home = Shards.homeOf(id, shards);
                    return shardSet.ask(home, shard -> shardSet.store().attemptsUsed(shard, period.table(), id))
                            .thenApply(used -> period.span().ranked()
                                    ? Math.max(0, home.rules().maxAttempts() - used.orElse(0))
                                    : 0);
                }));
    }
}
