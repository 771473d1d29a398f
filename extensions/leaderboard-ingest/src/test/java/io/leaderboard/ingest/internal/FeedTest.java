package io.leaderboard.ingest.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardChange;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Ranking;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.ingest.Points;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.spi.shared.Checkpoints;
import io.leaderboard.internal.value.Nanos;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeedTest {
    private static final String SOURCE = "log:0";
    private static final int ROOMS = 20;

    /** A reader of a log with gaps, in which each record scores twice on a board and once in a room. */
    private static final class Reader {
        final Leaderboard hot;
        final Leaderboard rooms;
        final Feed feed;

        Reader(LeaderboardStore store) {
            hot = Leaderboard.builder("hot").shards(3).build(store);
            rooms = Leaderboard.builder("rooms").build(store);
            feed = new Feed(
                    Pipeline.builder(hot, rooms)
                            .rules("hot = LIKE\nhot for actor = LIKE\nrooms[room] = LIKE")
                            .build(),
                    "group");
        }

        long checkpoint() {
            return feed.group().checkpoints(List.of(SOURCE)).get(0);
        }

        void read(long from, long to, Runnable beforeCheckpoint) {
            List<Feed.Entry> entries = LongStream.range(from, to)
                    .filter(offset -> offset % 10 != 3)
                    .mapToObj(offset -> new Feed.Entry(
                            offset,
                            Action.of("LIKE", "m" + offset % 7)
                                    .actor("m" + offset % 11)
                                    .attribute("room", "r" + offset % ROOMS),
                            drop -> {}))
                    .toList();
            feed.write(List.of(new Feed.Stretch(SOURCE, from, to, entries)), afterTheWrites(beforeCheckpoint));
        }

        void readUpTo(long end, int batch) {
            Await.until("the log is read", () -> {
                try {
                    for (long from = checkpoint(); from < end; from = checkpoint()) {
                        read(from, Math.min(end, from + batch), () -> {});
                    }
                    return true;
                } catch (LeaderboardException tryAgain) {
                    return false;
                }
            });
        }

        void expectCountedOnce(long end) {
            assertThat(total(hot)).isEqualTo(2 * end * 9 / 10);
            assertThat(rooms.partitions()
                            .mapToLong(room -> total(rooms.partition(room)))
                            .sum())
                    .isEqualTo(end * 9 / 10);
        }
    }

    private final String prefix = UUID.randomUUID().toString();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twoOwnersWithDifferentBatchesCountEachRecordOnce(boolean redis) {
        try (LeaderboardStore first = redis ? connect() : InMemoryStore.create();
                LeaderboardStore second = redis ? connect() : first) {
            List<Reader> readers = List.of(new Reader(first), new Reader(second));

            Threads.run(2, thread -> readers.get(thread).readUpTo(3_000, thread == 0 ? 170 : 610));
            readers.get(0).read(0, 3_000, () -> {});

            readers.get(0).expectCountedOnce(3_000);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriteCannotPassOneThatFailed(boolean redis) {
        try (LeaderboardStore store = redis ? connect() : InMemoryStore.create()) {
            BoardHandle board = BoardHandle.behind(Leaderboard.builder("hot").build(store));
            Instant now = Instant.now();
            Write one = new Write(
                    Write.Kind.SUBMIT,
                    "ann".getBytes(UTF_8),
                    new long[] {1},
                    Nanos.of(now),
                    null,
                    List.of(board.current().period().table()),
                    now.toEpochMilli());
            List<Write> withAHole = Stream.of(0, 1, 3, 4, 1)
                    .map(from -> one.taking(new Write.Step(SOURCE, from, from + 1, 0)))
                    .toList();

            assertThat(board.shardSet().writer().apply(withAHole).join())
                    .extracting(Ack::status)
                    .containsExactly(
                            Ack.Status.APPLIED,
                            Ack.Status.APPLIED,
                            Ack.Status.FAILED,
                            Ack.Status.FAILED,
                            Ack.Status.FAILED);
            assertThat(total(board)).isEqualTo(2);
        }
    }

    @Test
    void aCrashBeforeTheCheckpointRepeatsNothingAndTheStoreDoesNotGrow() {
        try (RedisStore store = connect()) {
            Reader reader = new Reader(store);
            assertThatThrownBy(() -> reader.read(0, 200, () -> {
                        throw new IllegalStateException("crash");
                    }))
                    .hasMessage("crash");
            assertThat(reader.checkpoint()).isZero();
            reader.readUpTo(1_000, 300);
            String fields = storedFields();

            reader.readUpTo(3_000, 500);

            reader.expectCountedOnce(3_000);
            assertThat(storedFields()).isEqualTo(fields);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "hot = LIKE, other = LIKE;hot = LIKE, 1",
        "hot = LIKE, hot for actor = LIKE;hot = LIKE, 2",
        "hot for actor = LIKE;hot = LIKE, hot = LIKE;hot for actor = LIKE, 2",
        "other = LIKE * 0.1;hot = LIKE, other = LIKE;hot = LIKE, 1"
    })
    void aReplayUnderOtherRulesCountsNothingTwice(String before, String after, int members) {
        try (LeaderboardStore store = InMemoryStore.create()) {
            List<Feed.Stretch> log = log(drop -> {}, Action.of("LIKE", "ann").actor("bob"));
            assertThatThrownBy(() -> feed(store, before).write(log, afterTheWrites(FeedTest::crash)))
                    .hasMessage("crash");

            feed(store, after).write(log, () -> {});

            assertThat(Leaderboard.builder("hot").build(store).stream())
                    .hasSize(members)
                    .allSatisfy(entry -> assertThat(entry.score().longValue()).isOne());
        }
    }

    @Test
    void aReplayCountsNothingTwiceIfARuleNamesItsRecipientsInAnotherOrder() {
        try (LeaderboardStore store = InMemoryStore.create()) {
            Leaderboard hot = Leaderboard.builder("hot").shards(8).build(store);
            List<Points> team = IntStream.range(0, 10)
                    .mapToObj(i -> Points.on("hot", 1).to("m" + i))
                    .collect(Collectors.toCollection(ArrayList::new));
            Feed feed =
                    new Feed(Pipeline.builder(hot).rule("WIN", action -> team).build(), "group");
            List<Feed.Stretch> log = log(drop -> {}, Action.of("WIN", "team"));
            assertThatThrownBy(() -> feed.write(log, afterTheWrites(FeedTest::crash)))
                    .hasMessage("crash");

            Collections.reverse(team);
            feed.write(log, () -> {});

            assertThat(total(hot)).isEqualTo(10);
        }
    }

    @Test
    void aDropIsSavedBeforeAMarkPassesItAndOnlyOnce() {
        try (LeaderboardStore store = InMemoryStore.create()) {
            Leaderboard hot = Leaderboard.builder("hot").build(store);
            List<Drop> drops = new ArrayList<>();
            List<Feed.Stretch> log = log(drops::add, Action.of("POKE", "bob"), Action.of("LIKE", "ann"));
            Feed feed = feed(store, "hot = LIKE");

            assertThatThrownBy(() -> feed.write(log, FeedTest::crash)).hasMessage("crash");
            assertThat(drops).extracting(Drop::reason).containsExactly(Drop.Reason.UNKNOWN_TYPE);
            assertThat(hot.size()).isZero();

            feed.write(log, () -> {});
            assertThat(drops).hasSize(1);
            assertThat(total(hot)).isOne();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theNextReaderReportsWhatWasRejectedJustBeforeACrash(boolean redis) {
        try (LeaderboardStore store = redis ? connect() : InMemoryStore.create()) {
            Leaderboard hot = Leaderboard.builder("hot").build(store);
            hot.ban("mallory");
            List<String> unsaved = new ArrayList<>();
            List<String> saved = new ArrayList<>();
            Runnable save = () -> {
                saved.addAll(unsaved);
                unsaved.clear();
            };
            List<Feed.Stretch> log = log(
                    drop -> unsaved.add(drop.action().orElseThrow().member() + " " + drop.detail()),
                    Action.of("LIKE", "ann"),
                    Action.of("LIKE", "mallory"),
                    Action.of("LIKE", "eve").at(Instant.now().plusSeconds(1_000_000)),
                    Action.of("LIKE", "bob"));
            Runnable crash = afterTheWrites(FeedTest::crash);
            assertThatThrownBy(() -> feed(store, "hot = LIKE").write(log, () -> {
                        crash.run();
                        save.run();
                    }))
                    .hasMessage("crash");
            unsaved.clear();
            hot.unban("mallory");
            hot.ban("bob");

            feed(store, "hot = LIKE").write(log, save);

            assertThat(saved)
                    .containsExactlyInAnyOrder("mallory BANNED on board 'hot'", "eve TIME_IN_FUTURE on board 'hot'");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSplitKeepsTheRejectionsThatNobodyHasReported(boolean redis) {
        try (LeaderboardStore store = redis ? connect() : InMemoryStore.create()) {
            Leaderboard hot = Leaderboard.builder("hot").build(store);
            Pipeline pipeline = Pipeline.builder(hot).rules("hot = LIKE").build();
            hot.ban("mallory");
            List<Drop> drops = new ArrayList<>();
            List<Feed.Stretch> log = log(drops::add, Action.of("LIKE", "mallory"), Action.of("LIKE", "ann"));
            assertThatThrownBy(() -> new Feed(pipeline, "group").write(log, afterTheWrites(FeedTest::crash)))
                    .hasMessage("crash");
            drops.clear();

            BoardChange.of(hot).shards(4).run();
            new Feed(pipeline, "group").write(log, () -> {});

            assertThat(drops).extracting(Drop::detail).containsExactly("BANNED on board 'hot'");
            assertThat(total(hot)).isOne();
        }
    }

    @Test
    void aShardForgetsRejectionsThatAreBehindTheCheckpoint() {
        try (RedisStore store = connect()) {
            Reader reader = new Reader(store);
            reader.hot.ban("m1");
            reader.readUpTo(2_000, 100);

            ShardSet hot = BoardHandle.behind(reader.hot).shardSet();
            assertThat(hot.store()
                            .rejections(
                                    Shards.homeOf(
                                            "m1".getBytes(UTF_8), hot.shards().list()),
                                    SOURCE)
                            .join()
                            .keySet())
                    .isNotEmpty()
                    .allMatch(position -> position > 1_900L * Scorer.SLOTS);
        }
    }

    @Test
    void aRecordThatFailsInOtherWordsIsNotReportedAgain() {
        try (LeaderboardStore store = InMemoryStore.create()) {
            List<Drop> drops = new ArrayList<>();
            Feed feed = feed(store, "hot = LIKE");

            feed.unreadable(SOURCE, 0, "first attempt", drops::add);
            feed.unreadable(SOURCE, 0, "second attempt", drops::add);
            feed.unreadable(SOURCE, 1, "another record", drops::add);

            assertThat(drops).extracting(Drop::detail).containsExactly("first attempt", "another record");
        }
    }

    @Test
    void aDroppedPartitionStartsAfreshWithLaterRecords() {
        try (RedisStore store = connect()) {
            Reader reader = new Reader(store);
            reader.read(0, 200, () -> {});
            reader.rooms.partition("r1").delete();

            reader.read(200, 300, () -> {});

            assertThat(total(reader.rooms.partition("r1"))).isEqualTo(5);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStoreThatGoesBackInTimeIsNoticedBeforeTheCheckpointMoves(boolean duringTheBatch) {
        try (RedisServer redis = RedisServer.start();
                RedisStore store = RedisStore.connect(redis.uri())) {
            Reader reader = new Reader(store);
            reader.read(0, 100, () -> {});
            redis.ok("SAVE");
            if (!duringTheBatch) {
                reader.read(100, 200, () -> {});
                redis.restart();
            }

            assertThatThrownBy(() -> reader.read(duringTheBatch ? 100 : 200, 300, redis::restart))
                    .hasMessageContaining("lost writes");

            assertThat(reader.checkpoint()).isEqualTo(100);
            reader.readUpTo(300, 70);
            reader.expectCountedOnce(300);
        }
    }

    @Test
    void aProposalThatWasLostCannotBeConfirmed() {
        try (RedisStore store = connect()) {
            Checkpoints checkpoints = store.backend().checkpoints();
            List<Checkpoints.Move> moves = List.of(new Checkpoints.Move(SOURCE, 0, 5));
            checkpoints.propose("group", "earlier", moves).join();

            assertThat(checkpoints.confirm("group", "lost", moves).join()).isFalse();
            assertThat(checkpoints.read("group", List.of(SOURCE)).join()).containsExactly(0L);
        }
    }

    @Test
    @Tag("slow")
    void anyNodeOfAClusterThatGoesBackInTimeIsNoticed() {
        try (RedisCluster cluster = RedisCluster.start();
                RedisStore store =
                        RedisStore.builder().timeout(Duration.ofSeconds(20)).connectCluster(cluster.uris())) {
            Reader reader = new Reader(store);
            long end = 100;
            reader.readUpTo(end, 100);
            for (RedisServer node : cluster.nodes()) {
                node.ok("SAVE");
                reader.readUpTo(end + 100, 100);
                node.restart();

                assertThat(reader.checkpoint()).isEqualTo(end);
                end += 200;
                reader.readUpTo(end, 130);
                reader.expectCountedOnce(end);
            }
        }
    }

    private static Feed feed(LeaderboardStore store, String rules) {
        return new Feed(
                Pipeline.builder(
                                Leaderboard.builder("hot").build(store),
                                Leaderboard.builder("other").build(store))
                        .rules(rules.replace(';', '\n'))
                        .build(),
                "group");
    }

    private static List<Feed.Stretch> log(Consumer<Drop> onDrop, Action... actions) {
        return List.of(new Feed.Stretch(
                SOURCE,
                0,
                actions.length,
                IntStream.range(0, actions.length)
                        .mapToObj(offset -> new Feed.Entry(offset, actions[offset], onDrop))
                        .toList()));
    }

    /** A feed saves its drops twice, before the writes and after them. */
    private static Runnable afterTheWrites(Runnable task) {
        AtomicBoolean written = new AtomicBoolean();
        return () -> {
            if (written.getAndSet(true)) {
                task.run();
            }
        };
    }

    private static void crash() {
        throw new IllegalStateException("crash");
    }

    private String storedFields() {
        return RedisServer.shared().cli("EVAL", """
                local count = 0
                for _, key in ipairs(redis.call('KEYS', ARGV[1])) do
                  count = count + (redis.call('TYPE', key).ok == 'hash' and redis.call('HLEN', key) or 1)
                end
                return count""", "0", prefix + ":*");
    }

    private RedisStore connect() {
        return RedisStore.builder()
                .keyPrefix(prefix)
                .connect(RedisServer.shared().uri());
    }

    private static long total(Ranking board) {
        return board.stream().mapToLong(entry -> entry.score().longValue()).sum();
    }
}
