package io.leaderboard.redis.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Invocation;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Pipeline;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import io.lettuce.core.protocol.CommandType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Each list is one sorted set of "key value" members, which gives look-up and ordered paging from a single key. */
record RedisRegistry(Scripts scripts, Keys keys, Set<String> moved) implements Registry {
    RedisRegistry(Scripts scripts, Keys keys) {
        this(scripts, keys, ConcurrentHashMap.newKeySet());
    }

    @Override
    public CompletableFuture<Optional<String>> get(String list, String key) {
        return call(scripts::run, list, "get", key).thenApply(RedisRegistry::value);
    }

    @Override
    public CompletableFuture<Optional<String>> compareAndSet(
            String list, String key, @Nullable String expected, @Nullable String value) {
        return change("set", list, key, expected, value);
    }

    @Override
    public CompletableFuture<Optional<String>> putIfAbsent(String list, String key, String value) {
        return change("add", list, key, null, value);
    }

    private CompletableFuture<Optional<String>> change(
            String mode, String list, String key, @Nullable String expected, @Nullable String value) {
        String evenWhenFull = expected != null || key.startsWith(MAINTENANCE_PREFIX) ? "even when full" : "";
        return call(scripts::change, list, mode, key, member(key, expected), member(key, value), evenWhenFull)
                .thenApply(RedisRegistry::value);
    }

    @Override
    public CompletableFuture<List<Map.Entry<String, String>>> list(
            String list, String prefix, String afterKey, int limit) {
        return call(scripts::run, list, "list", afterKey, prefix, Integer.toString(limit))
                .thenApply(RedisRegistry::entries);
    }

    @Override
    public CompletableFuture<Boolean> mayHave(String list, String prefix) {
        // Keys are printable ASCII, so they all sort ahead of the last character here.
        List<byte[]> range = List.of(("[" + prefix).getBytes(UTF_8), ("(" + prefix + '\177').getBytes(UTF_8));
        Pipeline count = new Pipeline("")
                .add(CommandType.ZLEXCOUNT, moved.contains(list) ? keys.movedList(list) : keys.list(list), range);
        return new Invocation(scripts, count, scripts.deadline())
                .start()
                .handle((reply, failure) -> failure != null || reply.isEmpty() || Replies.number(reply, 0) > 0);
    }

    @Override
    public CompletableFuture<Void> release(String list) {
        Args args = new Args().key(keys.list(list)).add("release");
        return scripts.change(Script.REGISTRY, args).thenRun(() -> moved.remove(list));
    }

    /** The second key is named only once it is needed, because a script with a missing key waits while its slot migrates. */
    private CompletableFuture<List<Object>> call(
            BiFunction<Script, Args, CompletableFuture<List<Object>>> runner, String list, String... values) {
        Args args = new Args().key(keys.list(list)).addAll(List.of(values));
        if (moved.contains(list)) {
            args.key(keys.movedList(list));
        }
        return runner.apply(Script.REGISTRY, args).exceptionallyCompose(failure -> {
            if (!LayoutChanged.is(failure)) {
                return failedFuture(failure);
            }
            moved.add(list);
            return call(runner, list, values);
        });
    }

    private static String member(String key, @Nullable String value) {
        return value == null ? "" : key + " " + value;
    }

    private static Optional<String> value(List<Object> reply) {
        return entries(reply).stream().findFirst().map(Map.Entry::getValue);
    }

    private static List<Map.Entry<String, String>> entries(List<Object> reply) {
        return Replies.texts(reply).stream()
                .map(member -> member.split(" ", 2))
                .map(parts -> Map.entry(parts[0], parts.length == 2 ? parts[1] : ""))
                .toList();
    }
}
