package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Nodes;
import io.leaderboard.internal.spi.shared.FriendStore;
import io.leaderboard.internal.value.Names;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Each user's friends are a set without a TTL. */
record RedisFriends(Scripts scripts, Keys keys, Nodes nodes) implements FriendStore {
    private static final String SCAN_END = "0";

    @Override
    public CompletableFuture<Boolean> add(String user, List<String> friends, int limit) {
        Args args = args(user, "add").add(limit);
        friends.forEach(args::add);
        return scripts.change(Script.FRIENDS, args).thenApply(Replies::isYes);
    }

    @Override
    public CompletableFuture<Void> remove(String user, List<String> friends) {
        Args args = args(user, "remove");
        friends.forEach(args::add);
        return scripts.change(Script.FRIENDS, args).thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Void> clear(String user) {
        return scripts.change(Script.FRIENDS, args(user, "clear")).thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Set<String>> read(String user) {
        Set<String> friends = new HashSet<>();
        AtomicReference<String> cursor = new AtomicReference<>(SCAN_END);
        return Futures.repeat(() -> scripts.read(
                                Script.FRIENDS, args(user, "scan").add(String.valueOf(cursor.get())))
                        .thenApply(reply -> {
                            List<?> found = Replies.list(reply, 1);
                            for (int i = 0; i < found.size(); i++) {
                                friends.add(Replies.text(found, i));
                            }
                            cursor.set(Replies.text(reply, 0));
                            return !SCAN_END.equals(cursor.get());
                        }))
                .thenApply(ignored -> friends);
    }

    @Override
    public CompletableFuture<Void> forEachUser(Function<String, CompletableFuture<?>> task) {
        return new KeyScan(scripts, keys, nodes)
                .forEach(
                        ":{*}:friends",
                        key -> task.apply(
                                Names.unescape(key.substring(key.lastIndexOf('{') + 1, key.lastIndexOf('}')))));
    }

    private Args args(String user, String mode) {
        return new Args().key(keys.friends(Names.escape(user))).add(mode);
    }

    @Override
    public int nodeOf(String user) {
        return nodes.of(Names.escape(user));
    }
}
