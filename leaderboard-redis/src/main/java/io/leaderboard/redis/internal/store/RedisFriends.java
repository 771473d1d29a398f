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
import java.util.function.Function;

/** Each user's friends are a set without a TTL. */
record RedisFriends(Scripts scripts, Keys keys, Nodes nodes) implements FriendStore {

    @Override
    public CompletableFuture<Boolean> add(String user, List<String> friends, int limit) {
        Args args = args(user, "add").add(limit).addAll(friends);
        return scripts.change(Script.FRIENDS, args).thenApply(Replies::isYes);
    }

    @Override
    public CompletableFuture<Void> remove(String user, List<String> friends) {
        return scripts.perform(Script.FRIENDS, args(user, "remove").addAll(friends));
    }

    @Override
    public CompletableFuture<Void> clear(String user) {
        return scripts.perform(Script.FRIENDS, args(user, "clear"));
    }

    @Override
    public CompletableFuture<Set<String>> read(String user) {
        Set<String> friends = new HashSet<>();
        return Futures.scan("0", cursor -> {
                    Args args = args(user, "scan").add(cursor);
                    return scripts.read(Script.FRIENDS, args).thenApply(reply -> {
                        friends.addAll(Replies.texts(Replies.list(reply, 1)));
                        return Replies.text(reply, 0);
                    });
                })
                .thenApply(ignored -> friends);
    }

    @Override
    public CompletableFuture<Void> forEachUser(Function<String, CompletableFuture<?>> task) {
        return new KeyScan(scripts, keys, nodes).forEach(":{*}:friends", key -> {
            String user = key.substring(key.lastIndexOf('{') + 1, key.lastIndexOf('}'));
            return task.apply(Names.unescape(user));
        });
    }

    private Args args(String user, String mode) {
        return new Args().key(keys.friends(Names.escape(user))).add(mode);
    }

    @Override
    public int nodeOf(String user) {
        return nodes.of(Names.escape(user));
    }
}
