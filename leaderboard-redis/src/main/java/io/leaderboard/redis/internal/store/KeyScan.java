package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Nodes;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Scans the keys of every primary, for what no list names. */
record KeyScan(Scripts scripts, Keys keys, Nodes nodes) {
    private static final String END = "0";

    static String literal(String text) {
        return text.replaceAll("[\\\\*?\\[\\]]", "\\\\$0");
    }

    /** Runs a task at least once for each key that has the store's prefix and then matches the pattern. */
    CompletableFuture<Void> forEach(String pattern, Function<String, CompletableFuture<?>> task) {
        String whole = literal(keys.prefix()) + pattern;
        return nodes instanceof ClusterNodes cluster
                ? cluster.onEachPrimary(slot -> onNode(slot, whole, task))
                : onNode(0, whole, task);
    }

    private CompletableFuture<Void> onNode(int slot, String pattern, Function<String, CompletableFuture<?>> task) {
        AtomicReference<String> cursor = new AtomicReference<>(END);
        return Futures.repeat(() -> scripts.run(
                        Script.SCAN_KEYS,
                        new Args()
                                .key(keys.inSlot(slot))
                                .add(String.valueOf(cursor.get()))
                                .add(pattern))
                .thenCompose(reply -> {
                    List<?> found = Replies.list(reply, 1);
                    cursor.set(Replies.text(reply, 0));
                    return Futures.forAll(
                            IntStream.range(0, found.size())
                                    .mapToObj(i -> Replies.text(found, i))
                                    .toList(),
                            task);
                })
                .thenApply(ignored -> !END.equals(cursor.get())));
    }
}
