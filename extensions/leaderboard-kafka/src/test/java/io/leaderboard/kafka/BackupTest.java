package io.leaderboard.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardCopy;
import io.leaderboard.Degradation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Reset;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After a restore or a copy, each record of the topic counts once. */
@Tag("slow")
class BackupTest {
    private static final int PARTITIONS = 2;
    private static final int MEMBERS = 20;

    @AutoClose
    private final Rig rig = new Rig(PARTITIONS);

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @AutoClose
    private final RedisStore store = connect();

    private final MovableClock clock = new MovableClock(Instant.parse("2025-03-10T12:00:00Z"));
    private final List<String> paid = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 6})
    void consumersGoOnWhereTheBackupEnds(int shards) {
        byte[] backup;
        try (RedisStore before = connect()) {
            Leaderboard hot = define("hot").shards(3).build(before);
            rig.send("not an action");
            likeAll(MEMBERS);
            consume(hot, "", MEMBERS + 1);
            payNextDay(hot);
            likeAll(MEMBERS);
            consume(hot, "", MEMBERS);
            backup = Backups.of(hot);
            likeAll(MEMBERS);
            consume(hot, "", MEMBERS);
        }
        redis.ok("FLUSHALL");
        clock.advance(Duration.ofDays(1));

        Leaderboard hot = define("hot").shards(shards).build(store);
        Backups.restore(backup, hot);
        hot.housekeeping().forgetLostShards();
        hot.housekeeping().run();
        assertThat(paid).hasSize(1);
        payNextDay(hot);

        assertEachHas(hot, MEMBERS, 3);
        assertThat(paid).containsExactly("hot//day:2025-03-10/pay 20", "hot//day:2025-03-11/pay 40");
        assertThat(rig.deadLetters()).hasSize(1);
    }

    @Test
    void aBoardThatWasReplayedIsRefusedAndOnceItIsDeletedTheGroupGoesBack() {
        Leaderboard hot = define("hot").build(store);
        rig.send("not an action");
        likeAll(MEMBERS);
        consume(hot, "", MEMBERS + 1);
        payNextDay(hot);
        byte[] backup = Backups.of(hot);
        rig.expireAll(PARTITIONS);
        likeAll(MEMBERS);
        redis.ok("FLUSHALL");
        consume(hot, "", MEMBERS);
        clock.advance(Duration.ofDays(1));

        assertThatThrownBy(() -> Backups.restore(backup, hot)).hasMessageContaining("a consumer has been writing");

        hot.housekeeping().forgetHandler("pay");
        hot.delete();
        Leaderboard restored = define("hot").build(store);
        Backups.restore(backup, restored);
        restored.housekeeping().forgetLostShards();
        restored.housekeeping().run();
        payNextDay(restored);

        assertEachHas(restored, MEMBERS, 2);
        assertThat(paid).containsExactly("hot//day:2025-03-10/pay 20", "hot//day:2025-03-11/pay 20");
        assertThat(rig.deadLetters()).hasSize(1);
    }

    @Test
    void recordsThatHaveExpiredSinceTheBackupAreALoss() {
        Leaderboard hot = define("hot").build(store);
        likeAll(MEMBERS);
        consume(hot, "", MEMBERS);
        byte[] backup = Backups.of(hot);
        likeAll(MEMBERS);
        rig.expireAll(PARTITIONS);
        redis.ok("FLUSHALL");
        Backups.restore(backup, hot);
        hot.housekeeping().forgetLostShards();

        likeAll(MEMBERS);
        consume(hot, "", MEMBERS);

        assertThat(hot.top(1).degradations()).contains(Degradation.DATA_LOST);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hot = LIKE", "hot[room] = LIKE"})
    void aBackupBesideARunningConsumerMissesNoRecord(String rules) {
        int members = 1_500;
        Leaderboard hot = define("hot").shards(2).build(store);
        AtomicBoolean published = new AtomicBoolean();
        byte[] backup;
        likeAll(members);
        try (ActionConsumer consumer =
                rig.consumer("").start(Pipeline.builder(hot).rules(rules).build())) {
            Await.until("the records are stored", () -> consumer.consumed() == members);
            backup = Backups.of(hot, progress -> {
                if (!published.getAndSet(true)) {
                    likeAll(members);
                    Await.until(
                            "it has gone on or waits",
                            () -> consumer.consumed() == 2L * members
                                    || consumer.state() == ActionConsumer.State.PAUSED);
                }
            });
            Await.until("it has gone on", () -> consumer.consumed() == 2L * members);
        }
        redis.ok("FLUSHALL");

        Backups.restore(backup, hot);
        try (ActionConsumer consumer =
                rig.consumer("").start(Pipeline.builder(hot).rules(rules).build())) {
            Await.until("the records are stored", () -> consumer.consumed() >= members && consumer.lag() == 0);
        }

        assertEachHas(rules.contains("room") ? hot.partition("7") : hot, members, 2);
    }

    @Test
    void aUserWhoMayOnlyReadGetsABackupOnlyWhileTheConsumersRest() {
        Leaderboard hot = define("hot").build(store);
        redis.ok("ACL", "SETUSER", "reader", "on", ">secret", "~*", "+@all", "-@write");
        try (RedisStore reader = RedisStore.connect(redis.uri().replace("//", "//reader:secret@"));
                ActionConsumer consumer = start(hot, "")) {
            Runnable write = () -> {
                long before = consumer.consumed();
                likeAll(1);
                Await.until("the record is stored", () -> consumer.consumed() > before);
            };
            write.run();
            Leaderboard opened = Leaderboard.open(reader, "hot");

            assertThat(Backups.of(opened)).isNotEmpty();
            assertThatThrownBy(() -> Backups.of(opened, progress -> write.run()))
                    .hasMessageContaining("may write");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "new"})
    void theTargetOfACopyGoesOnWhereItsDataEnds(String group) {
        Leaderboard hot = define("hot").shards(3).build(store);
        rig.send("not an action");
        likeAll(MEMBERS);
        consume(hot, "", MEMBERS + 1);
        payNextDay(hot);
        Leaderboard next = define("next").shards(2).build(store);
        BoardCopy copy = BoardCopy.from(hot).to(next);
        copy.run();
        assertThat(copy.verify()).isEmpty();
        likeAll(MEMBERS);
        consume(hot, "", MEMBERS);

        likeAll(MEMBERS);
        consume(next, group, 2 * MEMBERS);
        clock.advance(Duration.ofDays(1));
        awaitPayment(next, group);

        assertEachHas(next, MEMBERS, 3);
        assertThat(paid).containsExactly("hot//day:2025-03-10/pay 20", "next//day:2025-03-11/pay 40");
        assertThat(rig.deadLetters()).hasSize(1);
    }

    @Test
    void aGroupThatAlsoFeedsAnIntactBoardGoesBackForTheRestoredOne() {
        Leaderboard hot = define("hot").build(store);
        Leaderboard cold = define("cold").build(store);
        likeAll(MEMBERS);
        consume(both(hot, cold), "", MEMBERS);
        byte[] backup = Backups.of(hot);
        likeAll(MEMBERS);
        consume(both(hot, cold), "", MEMBERS);
        hot.delete();

        Leaderboard restored = define("hot").build(store);
        Backups.restore(backup, restored);
        consume(both(restored, cold), "", MEMBERS);

        assertEachHas(restored, MEMBERS, 2);
        assertEachHas(cold, MEMBERS, 2);
    }

    private RedisStore connect() {
        return RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(redis.uri());
    }

    private LeaderboardBuilder define(String name) {
        return Leaderboard.builder(name)
                .clock(clock)
                .manualHousekeeping()
                .resets(Reset.never(), Reset.daily(ZoneOffset.UTC))
                .onClose(
                        "pay",
                        done -> paid.add(done.key() + " "
                                + done.standings()
                                        .mapToLong(entry -> entry.score().longValue())
                                        .sum()));
    }

    private void likeAll(int members) {
        rig.publish(IntStream.range(0, members)
                .mapToObj(i -> Action.of("LIKE", "m" + i).at(clock.instant()).attribute("room", "7"))
                .toList());
    }

    private void payNextDay(Leaderboard board) {
        clock.advance(Duration.ofDays(1));
        awaitPayment(board, "");
    }

    private void awaitPayment(Leaderboard board, String group) {
        int before = paid.size();
        try (ActionConsumer consumer = start(board, group)) {
            Await.until("a day is paid", () -> {
                board.housekeeping().run();
                return paid.size() > before;
            });
            assertThat(consumer.failure()).isEmpty();
        }
    }

    private ActionConsumer start(Leaderboard board, String group) {
        return rig.consumer(group).start(pipeline(board));
    }

    private void consume(Leaderboard board, String group, int records) {
        consume(pipeline(board), group, records);
    }

    private void consume(Pipeline pipeline, String group, int records) {
        try (ActionConsumer consumer = rig.consumer(group).start(pipeline)) {
            Await.until("the records are stored", () -> consumer.consumed() >= records);
            assertThat(consumer.consumed()).isEqualTo(records);
        }
    }

    private static Pipeline pipeline(Leaderboard board) {
        return Pipeline.builder(board).rules(board.name() + " = LIKE").build();
    }

    private static Pipeline both(Leaderboard hot, Leaderboard cold) {
        return Pipeline.builder(hot, cold).rules("hot = LIKE\ncold = LIKE").build();
    }

    private static void assertEachHas(Leaderboard board, int members, long score) {
        assertThat(Rig.scores(board).values()).hasSize(members).containsOnly(score);
    }
}
