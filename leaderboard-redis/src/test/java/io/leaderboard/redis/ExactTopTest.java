package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardCopy;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Reset;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.internal.value.MemberHash;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only Redis can do to a board with an exact top. */
class ExactTopTest {
    private static final int MEMBERS = 20_000;
    private static final Method REFILL =
            InterceptedStore.operation(TableAdmin.class, tables -> tables.refill(null, null));
    private static final Method SCAN =
            InterceptedStore.operation(ShardStore.class, shards -> shards.scan(null, null, ""));

    @AutoClose
    private final RedisServer server = RedisServer.start("--appendonly", "yes");

    @AutoClose
    private final LeaderboardStore store =
            RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());

    /** A new server process orders the index in another way, so the old cursor would skip members. */
    @Test
    void aRefillThatARestartInterruptsMissesNobody() {
        Leaderboard board = filled(restartingAt(REFILL, 20));
        board.submitAll(IntStream.range(MEMBERS - 200, MEMBERS)
                .mapToObj(i -> Submission.of("m" + i, -MEMBERS))
                .toList());

        board.housekeeping().run();

        assertThat(board.top(100).entries())
                .extracting(RankEntry::member)
                .isEqualTo(IntStream.rangeClosed(1, 100)
                        .mapToObj(i -> "m" + (MEMBERS - 200 - i))
                        .toList());
    }

    @Test
    void aCopyThatARestartInterruptsMissesNobody() {
        Leaderboard target = Leaderboard.builder("copy").build(InMemoryStore.create());

        BoardCopy.from(filled(restartingAt(SCAN, 20))).to(target).run();

        assertThat(target.size()).isEqualTo(MEMBERS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ranks", "index", "sample"})
    void everyCallNamesAMissingKey(String part) {
        Leaderboard board = filled(store);
        String key = Fixtures.keys(server, "*:all:" + part).get(0);
        server.cli("DEL", key);

        for (Runnable call : List.<Runnable>of(
                () -> board.top(5),
                () -> board.entry("m7"),
                () -> board.among(List.of("m7")),
                () -> board.submit("m7", 1))) {
            assertThat(Fixtures.assertFails(StoreException.Reason.DAMAGED, call))
                    .hasMessageContaining(key);
        }
    }

    @Test
    void aDamagedPeriodHoldsUpNoOtherPeriod() {
        MovableClock clock = new MovableClock(Instant.parse("2025-06-01T12:00:00Z"));
        Leaderboard board = define().clock(clock)
                .resets(Reset.daily(ZoneOffset.UTC))
                .closeAfter(Duration.ZERO)
                .build(store);
        for (int day = 0; day < 3; day++) {
            clock.advance(Duration.ofDays(1));
            board.submitAll(Fixtures.events(500));
        }
        server.cli("DEL", Fixtures.keys(server, "*:index").get(0));
        IntStream.range(300, 500).forEach(i -> board.remove("m" + i));

        assertThatThrownBy(board.housekeeping()::run).hasMessageContaining("2025-06-02:index");

        assertThat(board.periods().get(1).stream()).hasSize(500);
        assertThat(board.top(100).entries()).hasSize(100);
    }

    @Test
    void mostWritesTouchNoSortedSet() {
        Leaderboard board = filled(store);
        server.ok("CONFIG", "RESETSTAT");

        IntStream.range(0, 640).forEach(i -> board.submit("m" + i, 1));

        long sampled = IntStream.range(0, 640)
                .filter(i -> MemberHash.isSampled(("m" + i).getBytes(UTF_8)))
                .count();
        assertThat(sampled).isBetween(1L, 25L);
        assertThat(server.cli("INFO", "commandstats")).contains("cmdstat_zadd:calls=" + sampled + ",");
    }

    @Test
    void aFullServerHoldsBackTheHandlerUntilThereIsRoomToOrderThePeriod() {
        MovableClock clock = new MovableClock(Instant.parse("2025-06-01T12:00:00Z"));
        List<Long> paid = new ArrayList<>();
        // The server fills up once housekeeping has its lease and has closed the period.
        AtomicBoolean full = new AtomicBoolean(true);
        LeaderboardStore filling = new InterceptedStore(store, (operation, arguments, real) -> {
            if (operation.equals(REFILL) && full.get()) {
                return CompletableFuture.runAsync(() -> server.ok("CONFIG", "SET", "maxmemory", "1"))
                        .thenCompose(ignored -> real.get());
            }
            return real.get();
        });
        Leaderboard board = define().clock(clock)
                .resets(Reset.daily(ZoneOffset.UTC))
                .onClose("pay", settlement -> paid.add(settlement.standings().count()))
                .build(filling);
        board.submitAll(Fixtures.events(MEMBERS));
        clock.advance(Duration.ofDays(1));

        assertThatThrownBy(board.housekeeping()::run).hasMessageContaining("out of memory");
        assertThat(paid).isEmpty();

        full.set(false);
        server.ok("CONFIG", "SET", "maxmemory", "0");
        board.housekeeping().run();
        assertThat(paid).containsExactly((long) MEMBERS);
    }

    private LeaderboardStore restartingAt(Method step, int number) {
        AtomicInteger steps = new AtomicInteger();
        return new InterceptedStore(
                store,
                (operation, arguments, real) -> operation.equals(step) && steps.incrementAndGet() == number
                        ? CompletableFuture.runAsync(server::restart).thenCompose(ignored -> real.get())
                        : real.get());
    }

    private static LeaderboardBuilder define() {
        return Leaderboard.builder("power").exactTop(100).manualHousekeeping();
    }

    private static Leaderboard filled(LeaderboardStore store) {
        Leaderboard board = define().build(store);
        board.submitAll(Fixtures.events(MEMBERS));
        return board;
    }
}
