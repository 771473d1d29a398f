package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Reset;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A proxy sends plain reads to a replica that lacks ann's winning write. */
@Timeout(120)
class LaggingReadsTest {
    @AutoClose
    private final RedisServer primary = RedisServer.start();

    @AutoClose
    private final RedisServer replica = primary.startReplica();

    @AutoClose
    private final ShardingProxy proxy = new ShardingProxy(List.of(primary), replica);

    @AutoClose
    private final LeaderboardStore store =
            RedisStore.builder().waitForReplicas(0).connect(proxy.uri());

    @AutoClose
    private final LeaderboardStore direct = RedisStore.connect(primary.uri());

    private final MovableClock clock = new MovableClock(DailyBoards.FIRST_DAY);

    private LeaderboardBuilder define(String name) {
        return Leaderboard.builder(name)
                .resets(Reset.daily(ZoneOffset.UTC))
                .clock(clock)
                .manualHousekeeping();
    }

    private void letTheReplicaMissAnn(Leaderboard writer) {
        writer.submit("bob", 10);
        Await.until(
                "the replica has bob", () -> !Fixtures.keys(replica, "*:ranks").isEmpty());
        replica.ok("REPLICAOF", "NO", "ONE");
        writer.submit("ann", 500);
    }

    @Test
    void aReadThatIsOlderThanTheStoresOwnWriteIsAskedAgain() {
        Leaderboard board = define("race").build(store);
        letTheReplicaMissAnn(board);

        RankPage top = board.top(1);

        assertThat(top.entries()).extracting(RankEntry::member).containsExactly("ann");
        assertThat(top.degradations()).isEmpty();
        assertThat(board.among(List.of("ann")).size()).isOne();
        assertThat(replica.cli("INFO", "commandstats")).contains("cmdstat_zrange:");
    }

    @Test
    void handlersArchivesAndCopiesNeverReadFromTheReplica() {
        List<String> winners = new ArrayList<>();
        MemoryArchive archive = new MemoryArchive();
        Leaderboard board = define("race")
                .archive(Tier.of(archive))
                .onClose("pay", settlement -> {
                    winners.add(settlement.standings().findFirst().orElseThrow().member());
                    winners.add(settlement.period().top(1).entries().get(0).member());
                })
                .build(store);
        try (LeaderboardStore writer = RedisStore.builder().waitForReplicas(0).connect(primary.uri())) {
            letTheReplicaMissAnn(define("race").build(writer));
        }
        Leaderboard copy = define("copy").build(direct);
        BoardCopy.from(board).to(copy).run();
        assertThat(copy.size()).isEqualTo(2);
        clock.advance(DailyBoards.DAY);

        board.housekeeping().run();

        assertThat(winners).containsExactly("ann", "ann");
        assertThat(archive.endedBy("race", Long.MAX_VALUE, 0, 1).get(0).rows()).isEqualTo(2);
        assertThat(replica.cli("INFO", "commandstats")).doesNotContain("cmdstat_zrange:");
    }
}
