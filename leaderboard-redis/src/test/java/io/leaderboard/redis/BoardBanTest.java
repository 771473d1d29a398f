package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Rejection;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.BoardReport;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the bans of a whole board cost, and what becomes of them in a store with a past. */
@Timeout(180)
class BoardBanTest {
    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.to(server);

    @AutoClose
    private final LeaderboardStore store =
            RedisStore.builder().timeout(Duration.ofSeconds(30)).connect(proxy.uri());

    private Leaderboard handle(String name) {
        return Leaderboard.builder(name).manualHousekeeping().build(store);
    }

    @Test
    void aBanCostsTheSameHoweverManyThereAreAndNoPartitionStoresIt() {
        Leaderboard board = handle("gifts");
        Leaderboard room = handle("gifts").partition("room");
        room.submit("ann", 1);

        long amongFew = bytesOfTwentyBans(board, room, "a");
        banAll(board, 3_000);
        room.submit("ann", 1);
        long amongMany = bytesOfTwentyBans(board, room, "b");

        assertThat(amongMany).isLessThan(amongFew * 5 / 4);
        assertThat(server.cli(
                        "HKEYS", Fixtures.keys(server, "*gifts/room:0:state").get(0)))
                .doesNotContain("b:");
    }

    @Test
    void tenTimesTheSuspensionsReadTenTimesTheBytes() {
        assertThat((double) bytesOfSuspending(200) / bytesOfSuspending(20)).isBetween(8.0, 12.0);
    }

    @Test
    @Tag("slow")
    void aThousandSuspensionsReadTenTimesTheBytesOfAHundred() {
        assertThat((double) bytesOfSuspending(1_000) / bytesOfSuspending(100)).isBetween(8.0, 12.0);
    }

    @Test
    @Tag("slow")
    void aHundredThousandBansHoldInANewPartitionOfANewHandle() {
        Leaderboard board = handle("gifts");
        board.partition("room").submitAll(Fixtures.events(1_000));

        banAll(board, 100_000);

        assertThat(board.partition("room").size()).isZero();
        assertThat(handle("gifts").partition("new").submitAll(Fixtures.events(100_001)))
                .filteredOn(result -> !result.rejection().equals(Optional.of(Rejection.BANNED)))
                .extracting(SubmitResult::member)
                .containsExactly("m100000");
    }

    @Test
    void aBoardWithoutPartitionsPaysNothingForThem() {
        Leaderboard board = handle("steps");
        board.submit("eve", 1);
        board.ban("first");
        long before = Fixtures.scriptCalls(server);

        board.ban("eve");
        board.unban("eve");

        assertThat(Fixtures.scriptCalls(server) - before).isEqualTo(4);
        assertThat(ledger()).doesNotContain("in:@/");
    }

    @Test
    void aBanThatOnlyTheBoardsOwnShardHasReachesThePartitionsThatExist() {
        handle("gifts").partition("room").submitAll(Fixtures.events(3));
        // This leaves what version 1 stored after a ban.
        server.cli("ZREMRANGEBYLEX", "lb:{board:gifts:1}", "[in:@/", "(in:@0");
        Fixtures.keys(server, "*:state").forEach(state -> server.cli("HDEL", state, "suspensions"));
        server.cli("HSET", Fixtures.keys(server, "*:gifts:0:state").get(0), "bans", "1", "b:m2", "1");

        try (LeaderboardStore upgraded = RedisStore.connect(server.uri())) {
            Leaderboard board =
                    Leaderboard.builder("gifts").manualHousekeeping().build(upgraded);
            Leaderboard room = board.partition("room");

            assertThat(room.submit("m2", 1).rejection()).contains(Rejection.BANNED);
            board.housekeeping().run();
            assertThat(room.stream().map(RankEntry::member)).containsExactly("m1", "m0");
        }
    }

    @Test
    void aHandleThatHasMissedTheChangesReadsAllBansAgain() {
        Leaderboard board = handle("gifts");
        Leaderboard room = handle("gifts").partition("room");
        room.submit("ann", 1);
        board.ban("eve");
        server.cli("ZREMRANGEBYLEX", "lb:{board:gifts:1}", "[in:@/exclusions:", "(in:@/exclusions;");
        board.ban("mal");

        assertThat(room.submit("eve", 1).rejection()).contains(Rejection.BANNED);
        assertThat(room.submit("mal", 1).rejection()).contains(Rejection.BANNED);
    }

    @Test
    void aBanAfterTheStoreHasLostItsDataReachesEveryHandle() {
        Leaderboard board = handle("gifts");
        Leaderboard room = handle("gifts").partition("room");
        room.submit("eve", 1);
        board.ban("mal");
        server.ok("FLUSHALL");

        room.submit("eve", 1);
        assertThat(board.ban("eve")).isTrue();

        assertThat(room.submit("eve", 1).rejection()).contains(Rejection.BANNED);
        assertThat(room.size()).isZero();
    }

    @Test
    void aBanThatWasLostWithTheBoardsOwnShardEndsForEveryHandleWhenTheLossIsAccepted() {
        LeaderboardBuilder gifts = Leaderboard.builder("gifts").shards(4).manualHousekeeping();
        Leaderboard board = gifts.build(store);
        Leaderboard room = gifts.build(store).partition("room");
        room.submitAll(Fixtures.events(20));
        board.ban("eve");
        board.ban("mal");
        assertThat(room.submit("eve", 1).rejection()).contains(Rejection.BANNED);
        Fixtures.keys(server, "*:gifts:[0-3]:*").forEach(key -> server.cli("DEL", key));

        assertThat(board.ban("mal")).isTrue();
        board.housekeeping().forgetLostShards();

        assertThat(room.isBanned("eve")).isFalse();
        assertThat(room.submit("eve", 1).rejection()).isEmpty();
        assertThat(room.submit("mal", 1).rejection()).contains(Rejection.BANNED);
    }

    @Test
    void aFullServerTakesABan() {
        Leaderboard board = handle("gifts");
        board.partition("room").submit("eve", 1);
        server.ok("CONFIG", "SET", "maxmemory", "1");

        assertThat(board.ban("eve")).isTrue();
        assertThat(board.partition("room").size()).isZero();
    }

    @Test
    void anErasureLeavesNoIdInTheRecordsOfBansAndSuspensions() {
        Leaderboard board = handle("gifts");
        board.partition("room").submit("mallory", 1);
        board.suspend("mallory");
        board.ban("mallory");
        assertThat(ledger()).contains("mallory");

        board.erase(List.of("mallory"));

        assertThat(ledger()).doesNotContain("mallory");
    }

    @Test
    void housekeepingFinishesAnAbandonedBanAndRemovesOldChanges() {
        Leaderboard board = handle("gifts");
        board.partition("room").submit("eve", 1);
        server.cli("ZADD", "lb:{board:gifts:1}", "0", "in:@/bans:pending/eve BAN 2025-01-01T00:00:00Z token");
        server.cli("ZREMRANGEBYLEX", "lb:{board:gifts:1}", "[in:@/exclusions:", "(in:@/exclusions;");
        server.cli("ZADD", "lb:{board:gifts:1}", "0", "in:@/exclusions:0000000000000000001 2 BANS ancient");
        assertThat(BoardReport.of(BoardHandle.behind(board).shardSet()).unfinishedWork())
                .containsExactly("banning or unbanning: 1 member left ('eve')");

        board.housekeeping().run();

        assertThat(board.partition("room").size()).isZero();
        assertThat(ledger()).doesNotContain("pending", "ancient");
    }

    @Test
    void aDamagedPartitionKeepsASuspensionOrAnErasureFromNoOther() {
        Leaderboard board = handle("gifts");
        for (Leaderboard each : List.of(board, board.partition("a"), board.partition("b"))) {
            each.submitAll(Fixtures.events(2));
        }
        server.ok("SET", Fixtures.keys(server, "*gifts/a:0*index*").get(0), "damaged");

        assertThatThrownBy(() -> board.erase(List.of("m0"))).hasMessageContaining("the erasure is recorded");
        assertThat(board.partition("b").size()).isEqualTo(1);
        for (int i = 0; i < 64; i++) {
            board.partition("a" + i).submit("ann", 1);
        }
        assertThatThrownBy(() -> board.suspend("m1")).hasMessageContaining("the call is recorded");
        assertThat(board.partition("b").size()).isZero();
        assertThat(board.size()).isZero();
    }

    private long bytesOfTwentyBans(Leaderboard board, Leaderboard room, String prefix) {
        long before = proxy.replyBytes();
        for (int i = 0; i < 20; i++) {
            board.ban(prefix + i);
            assertThat(room.submit(prefix + i, 1).rejection()).contains(Rejection.BANNED);
        }
        return proxy.replyBytes() - before;
    }

    private long bytesOfSuspending(int count) {
        Leaderboard board = handle("suspects" + count);
        board.partition("room").submitAll(Fixtures.events(count));
        long before = proxy.replyBytes();
        IntStream.range(0, count).forEach(i -> board.suspend("m" + i));
        return proxy.replyBytes() - before;
    }

    private static void banAll(Leaderboard board, int count) {
        for (int from = 0; from < count; from += 1_000) {
            List<CompletableFuture<Boolean>> bans = IntStream.range(from, from + 1_000)
                    .mapToObj(i -> board.async().ban("m" + i).toCompletableFuture())
                    .toList();
            assertThat(bans).allMatch(CompletableFuture::join);
        }
    }

    private String ledger() {
        return server.cli("ZRANGE", Fixtures.keys(server, "lb:{board:*}").get(0), "0", "-1");
    }
}
