package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What housekeeping leaves in Redis. */
@Timeout(300)
class HousekeepingTest {
    private final MovableClock clock = new MovableClock(Instant.parse("2025-06-01T12:00:00Z"));

    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final LeaderboardStore store =
            RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());

    private LeaderboardBuilder define() {
        return Leaderboard.builder("gifts").clock(clock).manualHousekeeping();
    }

    @Test
    void idleRoomsLeaveNoKeyBehind() {
        fillAndDrop(2_000);
    }

    @Test
    @Tag("slow")
    void norDoFiftyThousand() {
        fillAndDrop(50_000);
    }

    private void fillAndDrop(int rooms) {
        Leaderboard gifts =
                define().dropIdlePartitionsAfter(Duration.ofHours(1)).build(store);
        List<String> before = Fixtures.keys(server, "*");
        for (int from = 0; from < rooms; from += 1_000) {
            IntStream.range(from, from + 1_000)
                    .mapToObj(room -> gifts.partition("room-" + room)
                            .async()
                            .submit(Submission.of("ann", 1).id("gift"))
                            .toCompletableFuture())
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertThat(gifts.partitions().count()).isEqualTo(rooms);

        clock.advance(Duration.ofHours(1));
        gifts.housekeeping().run();
        assertThat(Fixtures.keys(server, "*")).isEqualTo(before);
    }

    @Test
    void gettingAPartitionOrAPeriodDoesNoIo() {
        Reset daily = Reset.daily(ZoneOffset.UTC);
        Leaderboard gifts = define().resets(daily).build(store);
        server.ok("CONFIG", "RESETSTAT");

        assertThat(gifts.partition("room").view(daily).currentPeriod().previous())
                .isPresent();
        assertThat(server.cli("INFO", "commandstats")).doesNotContain("eval");
    }

    @Test
    void eventIdsOfAQuietBoardArePruned() {
        Leaderboard gifts = define().eventIdRetention(Duration.ofMillis(500)).build(store);
        gifts.submitAll(IntStream.range(0, 5_000)
                .mapToObj(i -> Submission.of("ann", 1).id("e" + i))
                .toList());
        assertThat(Fixtures.keys(server, "*:events")).hasSize(1);

        Await.until("the ids have gone", () -> {
            gifts.housekeeping().run();
            return Fixtures.keys(server, "*:events").isEmpty();
        });
        assertThat(gifts.submit(Submission.of("ann", 1).id("e1")).score()).contains(Score.of(5_001));
    }

    @Test
    void aFullServerCanBeRolledAndPurged() {
        Reset window = Reset.daily(ZoneOffset.UTC).last(2);
        Leaderboard gifts = define().resets(window, Reset.daily(ZoneOffset.UTC))
                .closeAfter(Duration.ZERO)
                .retention(Duration.ZERO)
                .build(store);
        gifts.submitAll(Fixtures.events(1_000));
        clock.advance(Duration.ofDays(2));
        server.ok("CONFIG", "SET", "maxmemory", "1");
        gifts.housekeeping().run();

        assertThat(Fixtures.keys(server, "*:ranks")).isEmpty();
    }

    @Test
    void aLostKeyOfAWindowIsNoticed() {
        Leaderboard gifts = define().resets(Reset.daily(ZoneOffset.UTC).last(2)).build(store);
        gifts.submit("ann", 1);
        server.cli("DEL", Fixtures.keys(server, "*:steps").get(0));

        assertThat(Fixtures.assertFails(StoreException.Reason.DAMAGED, () -> gifts.submit("ann", 1)))
                .hasMessageContaining(":steps");
    }

    @Test
    void aUserThatMayNotMoveAWindowOnGetsAStalePageAndNoWrongRank() {
        Leaderboard gifts = define().resets(Reset.daily(ZoneOffset.UTC).last(2)).build(store);
        gifts.submitAll(Fixtures.events(10));
        clock.advance(Duration.ofDays(2));
        server.ok("ACL", "SETUSER", "default", "-@write");

        assertThat(gifts.top(1).freshness()).isEqualTo(Freshness.STALE);
        for (Runnable read : List.<Runnable>of(
                () -> gifts.entry("m1"), gifts::size, () -> gifts.stream().forEach(entry -> {}))) {
            assertThatThrownBy(read::run).hasMessageContaining("expired steps");
        }
    }
}
