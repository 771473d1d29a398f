package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Nodes;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Scans the keys of every primary, for what no list names. */
record KeyScan(Scripts scripts, Keys keys, Nodes nodes) {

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
        return Futures.scan("0", cursor -> {
            Args args = new Args().key(keys.inSlot(slot)).add(cursor).add(pattern);
            return scripts.run(Script.SCAN_KEYS, args)
                    .thenCompose(reply -> Futures.forAll(Replies.texts(Replies.list(reply, 1)), task)
                            .thenApply(ignored -> Replies.text(reply, 0)));
        });
    }
}
