package io.leaderboard.redis.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.shared.Checkpoints;
import io.leaderboard.internal.value.Names;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.CompletableFuture;

/**
 * Stores a reader's checkpoints in a hash. One node of a cluster can lose writes while the others keep theirs, and so
 * can one shard behind a proxy that looks standalone. The hash therefore has copies in evenly spaced slots, which puts
 * a copy on every node. The lowest offset among them counts.
 *
 * <p>Outside a cluster, old data may have an offset in the first copy alone. Reading it copies it to the others. The
 * first copy is moved last and read first, so that a move in progress does not look like such data.
 */
record RedisCheckpoints(Scripts scripts, Keys keys, boolean cluster) implements Checkpoints {
    private static final int COPIES = 32;

    @Override
    public CompletableFuture<List<Long>> read(String reader, List<String> sources) {
        List<Move> moves =
                sources.stream().map(source -> new Move(source, 0, 0)).toList();
        return run(0, "read", reader, "", moves)
                .thenCompose(first -> runOnOthers("read", reader, "", moves)
                        .thenCompose(others -> lowest(reader, sources, first, others)));
    }

    @Override
    public CompletableFuture<List<String>> sources(String reader) {
        return run(0, "sources", reader, "", List.of())
                .thenApply(fields -> Replies.texts(fields).stream()
                        .filter(field -> !field.contains("?"))
                        .toList());
    }

    @Override
    public CompletableFuture<Void> propose(String reader, String token, List<Move> moves) {
        return Futures.each(COPIES, copy -> run(copy, "propose", reader, token, moves))
                .thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Boolean> confirm(String reader, String token, List<Move> moves) {
        return runOnOthers("confirm", reader, token, moves)
                .thenCompose(replies -> replies.stream().allMatch(Replies::isYes)
                        ? run(0, "confirm", reader, token, moves).thenApply(Replies::isYes)
                        : completedFuture(false));
    }

    /** The first copy goes first, or a reader would copy it back to the others. */
    @Override
    public CompletableFuture<Void> forget(String reader, List<String> sources) {
        List<Move> moves =
                sources.stream().map(source -> new Move(source, 0, 0)).toList();
        return run(0, "forget", reader, "", moves)
                .thenCompose(ignored -> runOnOthers("forget", reader, "", moves))
                .thenAccept(ignored -> {});
    }

    private CompletableFuture<List<Long>> lowest(
            String reader, List<String> sources, List<Object> first, List<List<Object>> others) {
        List<Long> offsets = new ArrayList<>();
        List<Move> uncopied = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            int at = 2 * i;
            long offset = Replies.number(first, at);
            LongSummaryStatistics rest = others.stream()
                    .mapToLong(reply -> Replies.number(reply, at))
                    .summaryStatistics();
            if (!cluster && offset > rest.getMax() && rest.getMin() >= Replies.number(first, at + 1)) {
                uncopied.add(new Move(sources.get(i), rest.getMin(), offset));
            }
            offsets.add(Math.min(offset, rest.getMin()));
        }
        return uncopied.isEmpty()
                ? completedFuture(offsets)
                : copyFirst(reader, uncopied).thenCompose(ignored -> read(reader, sources));
    }

    /** The first copy is checked again after the proposal, because it may have been lost since it was read. */
    private CompletableFuture<?> copyFirst(String reader, List<Move> moves) {
        String token = Names.randomToken();
        List<Move> checks = moves.stream()
                .map(move -> new Move(move.source(), move.to(), move.to()))
                .toList();
        return propose(reader, token, moves)
                .thenCompose(ignored -> run(0, "confirm", reader, token, checks))
                .thenCompose(reply -> Replies.isYes(reply)
                        ? runOnOthers("confirm", reader, token, moves)
                        : completedFuture(List.of()));
    }

    private CompletableFuture<List<List<Object>>> runOnOthers(
            String mode, String reader, String token, List<Move> moves) {
        return Futures.each(COPIES - 1, i -> run(i + 1, mode, reader, token, moves));
    }

    private CompletableFuture<List<Object>> run(int copy, String mode, String reader, String token, List<Move> moves) {
        Args args =
                new Args().key(keys.checkpoints(reader, copy, COPIES)).add(mode).add(token);
        moves.forEach(move -> args.add(move.source()).add(move.from()).add(move.to()));
        return scripts.run(Script.CHECKPOINTS, args);
    }
}
