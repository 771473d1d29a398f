package io.leaderboard.acceptance.input;

import static io.leaderboard.acceptance.formats.FrozenBoards.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.StoreException;
import io.leaderboard.acceptance.formats.FrozenBoards;
import io.leaderboard.acceptance.formats.FrozenRedis;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.hive.HiveArchive;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Fuzz;
import io.leaderboard.testkit.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RestoreArgs;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.StringCodec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Definitions, ledgers, shards' state and snapshots after another program has changed them. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoredInputTest {
    private static final String DEFINITIONS = "lb:{boards}";

    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final LeaderboardStore store =
            RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());

    @AutoClose("shutdown")
    private final RedisClient client = RedisClient.create(server.uri());

    /** One character a byte. */
    private final RedisCommands<String, String> redis =
            client.connect(new StringCodec(ISO_8859_1)).sync();

    private final FrozenBoards boards = new FrozenBoards();

    private static String garble(Fuzz fuzz, String bytes) {
        return new String(fuzz.garble(bytes.getBytes(ISO_8859_1)), ISO_8859_1);
    }

    @Test
    void aChangedRecordGivesTheRightRankingOrTheLibrarysOwnFailure(@TempDir Path folder) throws IOException {
        FrozenRedis.load(server, "boards.redis");
        redis.del("lb:{chores:race:1}:lease");
        Map<String, LeaderboardBuilder> builders = new TreeMap<>(Map.of(
                "steps", boards.steps(),
                "calendar", boards.calendar(FrozenBoards.SPRING),
                "race",
                        boards.race()
                                .onClose("pay out", done -> done.standings().forEach(done::checkpoint)),
                "rooms", boards.plain("rooms"),
                "swapping", boards.plain("swapping").shards(2),
                "going", boards.plain("going"),
                "gone", boards.plain("gone"),
                "History+%C3%A9",
                        boards.wideHistory()
                                .archive(Tier.of(HiveArchive.in(folder).createSchema()))));
        Map<String, byte[]> saved = redis.keys("*").stream().collect(Collectors.toMap(key -> key, redis::dump));
        Map<String, List<String>> allowed = new HashMap<>();
        builders.forEach((name, builder) -> allowed.put(name, rowsBeforeAndAfterHousekeeping(builder.build(store))));
        Set<String> failures = new HashSet<>();

        Fuzz.run(200, fuzz -> {
            String name = fuzz.oneOf(List.copyOf(builders.keySet()));
            List<String> keys = saved.keySet().stream()
                    .filter(key -> key.equals(DEFINITIONS) || key.contains(":" + name))
                    .sorted()
                    .toList();
            redis.flushall();
            // The store may notice the loss, and record it, before the keys are back.
            keys.forEach(key -> redis.restore(key, saved.get(key), new RestoreArgs().replace()));
            String damage = damage(fuzz, name, keys);
            try {
                Leaderboard board = builders.get(name).build(store);
                assertThat(rowsBeforeAndAfterHousekeeping(board)).as(damage).isSubsetOf(allowed.get(name));
                board.periods();
                board.partitions()
                        .toList()
                        .forEach(room -> board.partition(room).submit("ann", ones(name)));
                board.submit("ann", ones(name));
                board.delete();
            } catch (LeaderboardException clear) {
                failures.add(clear.getClass().getSimpleName());
            } catch (RuntimeException e) {
                throw new AssertionError(damage + " gave " + e, e);
            }
        });
        assertThat(failures).contains("DefinitionConflictException", "StoreException");
    }

    @Test
    void aDamagedPartitionIsNamedAndDoesNotHoldUpTheOthers() {
        Leaderboard race = boards.race().closeAfter(Duration.ZERO).build(store);
        List.of("a", "b").forEach(room -> race.partition(room).submit("ann", 1));
        redis.zadd("lb:{board:race:1}", 0, "in:a/closed:day soon");
        boards.clock.advance(Duration.ofDays(1));

        assertThatThrownBy(race.housekeeping()::run)
                .isInstanceOf(LeaderboardException.class)
                .hasMessageContaining("'soon'");
        assertThat(redis.zrange("lb:{board:race:1}", 0, -1)).anyMatch(record -> record.startsWith("in:b/closed:day "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"DELETED 01 ", "DELETED 1 \u00ff", "DELETING 1 shards=2000000000", "DELETING 1 shards=", "LIVE"})
    void aDefinitionThatCouldNeverBeReplacedIsDamage(String record) {
        redis.zadd(DEFINITIONS, 0, "steps " + record);

        assertThatThrownBy(() -> boards.steps().build(store))
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.reason()).isEqualTo(StoreException.Reason.DAMAGED))
                .hasMessageContaining("steps");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChangedSnapshotIsRebuiltOrAWellFormedRanking(boolean withARightChecksum) throws IOException {
        FrozenRedis.load(server, "boards.redis", "snapshots.redis");
        String key = "lb:{top1000+details:steps:2:all}:snapshot";
        String good = redis.hget(key, "json");
        String body = good.substring(0, good.indexOf(",\"crc32\""));
        long remaining = redis.pttl(key);
        Leaderboard steps = boards.steps().build(store);
        List<String> right = rows(steps);
        Set<Long> rebuilds = new HashSet<>();

        Fuzz.run(80, fuzz -> {
            String changed = fuzz.below(10) == 0 ? body.replace("zero", "bob") : garble(fuzz, body);
            redis.hset(key, "json", withARightChecksum ? sealed(changed) : garble(fuzz, good));
            redis.pexpire(key, remaining);
            SnapshotCache cache = SnapshotCache.hot(store)
                    .ttl(Duration.ofHours(1))
                    .timeout(Duration.ofMinutes(1))
                    .details(members -> Map.of())
                    .build();
            List<RankEntry> top = cache.wrap(steps).page(1, 9, "nobody").entries();
            rebuilds.add(cache.stats().rebuilds());

            if (withARightChecksum) {
                assertThat(top)
                        .extracting(RankEntry::member)
                        .doesNotHaveDuplicates()
                        .allMatch(Fuzz::isId);
                assertThat(top)
                        .extracting(entry -> entry.score().longValue())
                        .isSortedAccordingTo(Comparator.reverseOrder());
            } else {
                assertThat(rows(top)).isEqualTo(right);
            }
        });
        assertThat(rebuilds).contains(0L, 1L);
    }

    private static long[] ones(String board) {
        return LongStream.generate(() -> 1)
                .limit(board.startsWith("History") ? 5 : 1)
                .toArray();
    }

    private static List<String> rowsBeforeAndAfterHousekeeping(Leaderboard board) {
        List<String> seen = new ArrayList<>(rows(board));
        board.housekeeping().run();
        seen.addAll(rows(board));
        return seen;
    }

    /** Returns what it did. */
    private String damage(Fuzz fuzz, String board, List<String> keys) {
        String key = fuzz.oneOf(keys.stream()
                .filter(name -> name.matches("lb:\\{board.*|.*:(state|tables)"))
                .toList());
        String changed;
        if (key.endsWith(":state")) {
            String field = fuzz.oneOf(redis.hkeys(key).stream().sorted().toList());
            changed = garble(fuzz, redis.hget(key, field));
            redis.hset(key, field, changed);
            return key + " " + field + " " + changed;
        } else if (key.endsWith(":tables")) {
            changed = garble(
                    fuzz, fuzz.oneOf(redis.smembers(key).stream().sorted().toList()));
            redis.sadd(key, changed);
        } else {
            String record = fuzz.oneOf(redis.zrange(key, 0, -1).stream()
                    .filter(line -> !key.equals(DEFINITIONS) || line.startsWith(board + " "))
                    .toList());
            changed = garble(fuzz, record);
            redis.zrem(key, record);
            redis.zadd(key, 0, changed);
        }
        return key + " " + changed;
    }

    private static String sealed(String body) {
        CRC32 crc = new CRC32();
        crc.update(body.getBytes(ISO_8859_1));
        return body + ",\"crc32\":\"%08x\"}".formatted(crc.getValue());
    }
}
