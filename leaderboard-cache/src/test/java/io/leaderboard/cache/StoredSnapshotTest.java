package io.leaderboard.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankPage;
import io.leaderboard.Submission;
import io.leaderboard.internal.value.Names;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is in Redis, and what happens when that is not what the cache put there. */
class StoredSnapshotTest extends Fixture {
    private final RedisServer server = RedisServer.shared();
    private final String prefix = "t" + Names.randomToken();
    private final LeaderboardStore redis = redis().keyPrefix(prefix).connect(server.uri());
    private final Leaderboard board = define("steps").build(redis);

    @BeforeEach
    void submit() {
        board.submit(Submission.of("ann", 4_200).at(Instant.parse("2024-01-01T00:00:00Z")));
        board.submit(Submission.of("bob", 310).at(Instant.parse("2024-01-01T00:00:00Z")));
    }

    @AfterEach
    void close() {
        redis.close();
    }

    private SnapshotCacheBuilder process() {
        return local().sharedIn(redis).ttl(ofMinutes(5)).details(members -> Map.of("ann", Map.of("name", "Ann")));
    }

    private String key(String kind) {
        return server.cli("KEYS", prefix + ":*:" + kind);
    }

    private static String sealed(String json) {
        CRC32 crc = new CRC32();
        crc.update(json.getBytes(UTF_8));
        return json + String.format(",\"crc32\":\"%08x\"}", crc.getValue());
    }

    @Test
    void theKeyAndTheJsonArePinned() {
        process().build().wrap(board).top(1);
        String key = key("snapshot");
        String json = server.cli("HGET", key, "json");
        String jitter = json.replaceAll(".*\"jitter\":(\\d+),.*", "$1");

        assertThat(key).isEqualTo(prefix + ":{top1000+details:steps:1:all}:snapshot");
        assertThat(json)
                .isEqualTo(sealed("{\"format\":1,\"keptMillis\":2103000,\"jitter\":" + jitter
                        + ",\"version\":-1,\"total\":2,\"entries\":["
                        + "[\"ann\",\"7fffffffffffef9797a6101701650000\",{\"name\":\"Ann\"}],"
                        + "[\"bob\",\"7ffffffffffffec997a6101701650000\"]]"));
        assertThat(Long.parseLong(server.cli("PTTL", key))).isBetween(2_000_000L, 2_103_000L);
        assertThat(key("lease")).isEmpty();
    }

    @Test
    void aPartitionThatDoesNotExistLeavesAKeyForSecondsOnly() {
        process().build().wrap(board).partition("no such room").top(1);

        assertThat(Long.parseLong(server.cli("PTTL", key("snapshot")))).isBetween(1L, 4_000L);
    }

    @Test
    void aDeletedBoardsSnapshotIsNotTakenUpAgainAsThePreviousOne() {
        Leaderboard fast = process().build().wrap(board);
        fast.top(1);
        String lease = key("snapshot").replace(":snapshot", ":lease");
        board.delete();
        clock.advance(ofMinutes(5));
        server.cli("PEXPIRE", key("snapshot"), "1803000"); // As if five minutes had passed there too.
        assertThatThrownBy(() -> fast.top(1)).isInstanceOf(BoardDeletedException.class);

        server.ok("SET", lease, "another", "PX", "200");
        clock.advance(ofSeconds(1));
        assertThatThrownBy(() -> fast.top(1)).isInstanceOf(BoardDeletedException.class);
    }

    @Test
    void aDamagedOrUnknownSnapshotIsRebuiltAndReplaced() {
        process().build().wrap(board).top(1);
        String key = key("snapshot");
        String good = server.cli("HGET", key, "json");
        String body = good.substring(0, good.indexOf(",\"crc32\""));
        List<Runnable> damages = new ArrayList<>(List.of(
                () -> server.cli("SET", key, "another type"),
                () -> server.cli("HDEL", key, "json"),
                () -> server.cli("PERSIST", key),
                () -> server.cli("EXPIRE", key, "99999")));
        Stream.of(
                        "not JSON",
                        good.substring(0, good.length() / 2),
                        good.replace("bob", "eve"),
                        sealed(body.replace("\"format\":1", "\"format\":2").replace("bob", "eve")),
                        sealed(body.replace("7fffffffffffef97", "")),
                        sealed(body.replace("7fffffffffffef97", "not hexadecimal!")),
                        sealed(body.replace("{\"name\":\"Ann\"}", "[1]")))
                .forEach(json -> damages.add(() -> server.cli("HSET", key, "json", json)));

        for (Runnable damage : damages) {
            damage.run();
            for (long rebuilds : List.of(1, 0)) {
                SnapshotCache cache = process().build();
                assertThat(cache.wrap(board).top(2).entries())
                        .isEqualTo(board.top(2).entries());
                assertThat(cache.stats().rebuilds())
                        .as("damage %s", damages.indexOf(damage))
                        .isEqualTo(rebuilds);
            }
        }
    }

    @Test
    void aSlowBuilderNeitherOverwritesANewerSnapshotNorFreesAnothersLease() {
        HeldDetails details = new HeldDetails().hold();
        CompletionStage<RankPage> slow = process()
                .lease(ofMinutes(1))
                .details(details)
                .build()
                .wrap(board)
                .async()
                .top(1);
        details.awaitEntry();
        String lease = key("lease");
        server.cli("PEXPIRE", lease, "0");
        board.submit("bob", 10_000);
        process().build().wrap(board).top(1);
        server.ok("SET", lease, "another", "EX", "60");

        details.release();
        assertThat(members(await(slow))).containsExactly("ann");
        SnapshotCache reader = process().build();
        assertThat(members(reader.wrap(board).top(1))).containsExactly("bob");
        assertThat(reader.stats().sharedHits()).isEqualTo(1);
        assertThat(server.cli("GET", lease)).isEqualTo("another");
    }

    @Test
    void theDocumentedPermissionsAreEnough() throws IOException {
        String rule = Files.readAllLines(Path.of("../docs/redis.md")).stream()
                .filter(line -> line.startsWith("ACL SETUSER"))
                .findFirst()
                .orElseThrow();
        try (RedisServer guarded = RedisServer.start()) {
            guarded.ok(rule.split(" ", -1));
            try (LeaderboardStore limited = RedisStore.connect(guarded.uri().replace("//", "//leaderboard:secret@"))) {
                Leaderboard steps = fill(define("steps").build(limited), 2);
                StoredFriends friends = StoredFriends.in(limited);
                friends.add("m1", List.of("m2", "m3"));
                friends.remove("m1", List.of("m3"));
                process().sharedIn(limited).build().wrap(steps).top(1);
                SnapshotCache second = process().sharedIn(limited).build();
                second.wrap(steps).top(1);

                assertThat(second.stats().sharedHits()).isEqualTo(1);
                assertThat(friends.friendsOf("m1")).containsExactly("m2");
            }
        }
    }
}
