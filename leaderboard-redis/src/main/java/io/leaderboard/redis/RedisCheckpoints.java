package io.leaderboard.redis;

import io.leaderboard.internal.Futures;
import io.leaderboard.internal.store.Checkpoints;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * A reader's checkpoints are a hash. Nodes of a cluster lose writes one at a time, so there the hash has copies in evenly
 * spaced slots, which puts one on every node, and the lowest counts.
 */
record RedisCheckpoints(Scripts scripts, Keys keys, boolean cluster) implements Checkpoints {
    private static final int COPIES_IN_A_CLUSTER = 32;

    @Override
    public CompletableFuture<List<Long>> read(String reader, List<String> sources) {
        List<Move> moves =
                sources.stream().map(source -> new Move(source, 0, 0)).toList();
        return onEachCopy("read", reader, "", moves)
                .thenApply(copies -> IntStream.range(0, sources.size())
                        .mapToObj(i -> copies.stream()
                                .mapToLong(copy -> Replies.number(copy, i))
                                .min()
                                .orElseThrow())
                        .toList());
    }

    @Override
    public CompletableFuture<Void> propose(String reader, String token, List<Move> moves) {
        return onEachCopy("propose", reader, token, moves).thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Boolean> confirm(String reader, String token, List<Move> moves) {
        return onEachCopy("confirm", reader, token, moves)
                .thenApply(copies -> copies.stream().allMatch(copy -> Replies.number(copy, 0) == 1));
    }

    private CompletableFuture<List<List<Object>>> onEachCopy(
            String mode, String reader, String token, List<Move> moves) {
        return Futures.each(cluster ? COPIES_IN_A_CLUSTER : 1, copy -> {
            Args args = new Args()
                    .key(keys.checkpoints(reader, copy, COPIES_IN_A_CLUSTER))
                    .add(mode)
                    .add(token);
            moves.forEach(move -> args.add(move.source()).add(move.from()).add(move.to()));
            return scripts.run(Script.CHECKPOINTS, args);
        });
    }
}
