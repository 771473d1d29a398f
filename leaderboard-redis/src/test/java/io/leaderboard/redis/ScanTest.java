package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.events;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Progress;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.internal.spi.shared.FriendStore;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A scan is whole although its server restarts, its slots move, or one step returns everything. */
@Timeout(120)
class ScanTest {
    private static RedisStore connect(String uri) {
        return RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(uri);
    }

    private static void restartCleanly(RedisServer server) {
        server.ok("SAVE");
        server.restart();
    }

    private static void repeat(RedisServer server, int times, String command) {
        server.cli("EVAL", "for i = 1, " + times + " do redis.call(" + command + ") end", "0");
    }

    @Test
    void anImportOutlivesARestart() {
        try (RedisServer server = RedisServer.start();
                RedisStore store = connect(server.uri())) {
            repeat(server, 8_000, "'ZADD', 'old', i, 'm' .. i");
            Leaderboard board = Leaderboard.builder("steps").build(store);
            AtomicBoolean restarted = new AtomicBoolean();

            Progress end = SortedSetImport.from(store, "old", SortedSetImport.Decoder.plain())
                    .onProgress(progress -> {
                        if (progress.done() > 3_000 && !restarted.getAndSet(true)) {
                            restartCleanly(server);
                        }
                    })
                    .into(board);

            assertThat(board.size()).isEqualTo(8_000);
            assertThat(List.of(end.done(), end.skipped())).containsExactly(8_000L, 0L);
        }
    }

    @Test
    void soDoTheScansOfBansTablesFriendsAndKeys() {
        try (RedisServer server = RedisServer.start();
                RedisStore store = connect(server.uri())) {
            server.cli("HSET", "state", "owner", "me");
            repeat(server, 3_000, "'HSET', 'state', 'b:' .. i, 'ban'");
            repeat(server, 3_000, "'SADD', 'set', 'm' .. i");
            repeat(server, 3_000, "'SET', 'key' .. i, ''");

            assertThat(scan(
                            server,
                            store,
                            Script.STATE_SCAN,
                            at -> on("state").add("me").add(at).add("b:*")))
                    .hasSize(3_001);
            assertThat(scan(
                            server,
                            store,
                            Script.STATUS,
                            at -> on("state", "set").add("me").add(at).add("")))
                    .hasSize(3_000);
            assertThat(scan(
                            server,
                            store,
                            Script.FRIENDS,
                            at -> on("set").add("scan").add(at)))
                    .hasSize(3_000);
            assertThat(scan(
                            server,
                            store,
                            Script.SCAN_KEYS,
                            at -> on("set").add(at).add("key*")))
                    .hasSize(3_000);
        }
    }

    private static Args on(String... keys) {
        Args args = new Args();
        List.of(keys).forEach(key -> args.key(key.getBytes(StandardCharsets.UTF_8)));
        return args;
    }

    /** Restarts the server after the first step, and returns the distinct texts of all steps. */
    private static Set<String> scan(RedisServer server, RedisStore store, Script script, Function<String, Args> args) {
        Set<String> found = new HashSet<>();
        String cursor = "0";
        do {
            List<Object> reply = store.scripts().run(script, args.apply(cursor)).join();
            if (cursor.equals("0")) {
                restartCleanly(server);
            }
            List<?> step = Replies.list(reply, 1);
            IntStream.range(0, step.size()).forEach(i -> found.add(Replies.text(step, i)));
            cursor = Replies.text(reply, 0);
        } while (!cursor.equals("0"));
        return found;
    }

    @ParameterizedTest
    @EnumSource
    void aSplitCopiesATableThatIsOneListpack(ScoreEncoding encoding) {
        try (RedisServer server = RedisServer.start(
                        "--hash-max-ziplist-entries", "10000", "--zset-max-ziplist-entries", "10000");
                LeaderboardStore store = connect(server.uri())) {
            Leaderboard board = Leaderboard.builder("steps").encoding(encoding).build(store);
            board.submitAll(events(8_200));

            BoardChange.of(board).shards(2).run();

            assertThat(board.stream()
                            .mapToLong(entry -> entry.score().longValue())
                            .sum())
                    .isEqualTo(8_200L * 8_199 / 2);
        }
    }

    /** As {@code redis-cli --cluster reshard} does, this moves the lowest slot of a node that the store has met. */
    @Test
    void everyUserIsFoundAfterANodeHasGivenAwayItsLowestSlot() {
        try (RedisCluster cluster = RedisCluster.start();
                LeaderboardStore store = connect(cluster.uri())) {
            FriendStore friends = store.backend().friends();
            List<String> users =
                    IntStream.range(0, 60).mapToObj(i -> "user" + i).toList();
            users.forEach(user -> friends.add(user, List.of("ann"), 10).join());
            RedisServer first = cluster.nodes().get(0);
            friends.nodeOf(users.stream()
                    .filter(user -> !Fixtures.keys(first, "*{" + user + "}*").isEmpty())
                    .findAny()
                    .orElseThrow());
            cluster.moveToNextNode(0, first);
            Set<String> found = ConcurrentHashMap.newKeySet();

            friends.forEachUser(user -> CompletableFuture.completedFuture(found.add(user)))
                    .join();

            assertThat(found).containsExactlyInAnyOrderElementsOf(users);
            assertThat(users.stream().map(friends::nodeOf).distinct()).hasSize(3);
        }
    }
}
