package io.leaderboard.cache;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Submission;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AbsenceTest extends Fixture {
    @Test
    void anUnknownMemberCostsTheServerOneLookUpUntilItWrites() {
        try (RedisServer server = RedisServer.start();
                LeaderboardStore redis = redis().connect(server.uri())) {
            Leaderboard board = fill(define("steps").build(redis), 3);
            Leaderboard fast = local().build().wrap(board);
            fast.top(3);
            fast.around("ghost", 1, 1);
            long before = calls(server, "evalsha");
            for (int i = 0; i < 100; i++) {
                assertThat(fast.entry("ghost")).isEmpty();
                assertThat(await(fast.async().percentile("ghost"))).isEmpty();
                assertThat(fast.page(1, 3, "ghost").ownEntry()).isEmpty();
                assertThat(fast.around("ghost", 1, 1).total()).isEqualTo(3);
            }
            assertThat(calls(server, "evalsha")).isEqualTo(before);

            fast.submit("ghost", 9);
            assertThat(fast.entry("ghost")).isPresent();
            assertThat(members(fast.around("ghost", 0, 0))).containsExactly("ghost");
        }
    }

    @Test
    void everyKindOfWriteClearsItsMember() {
        Leaderboard fast = local().build().wrap(board(1));
        List<Consumer<Submission>> writes = List.of(
                fast::set,
                event -> fast.submitAll(List.of(event)),
                event -> await(fast.async().submit(event)),
                event -> await(fast.async().set(event)),
                event -> await(fast.async().submitAll(List.of(event))));
        for (int i = 0; i < writes.size(); i++) {
            assertThat(fast.entry("new" + i)).isEmpty();
            writes.get(i).accept(Submission.of("new" + i, 1));
            assertThat(fast.entry("new" + i)).isPresent();
        }
    }

    @Test
    void anotherProcessesWriteShowsAfterASecond() {
        Leaderboard board = board(0);
        Leaderboard fast = shared().build().wrap(board);
        fast.top(1);
        fast.entry("ann");
        board.submit("ann", 1);
        assertThat(fast.top(1).entries()).isEmpty();
        assertThat(fast.entry("ann")).isEmpty();

        clock.advance(ofSeconds(1));
        assertThat(members(fast.top(1))).containsExactly("ann");
        assertThat(fast.entry("ann")).isPresent();
    }

    @Test
    void theFirstWriteToAnEmptyBoardShowsAtOnce() {
        SnapshotCache cache = shared().build();
        Leaderboard fast = cache.wrap(board(0));
        fast.top(1);
        fast.top(1);
        assertThat(cache.stats().rebuilds()).isEqualTo(1);

        fast.submit("ann", 1);
        assertThat(members(fast.top(1))).containsExactly("ann");
    }

    @Test
    void onlySoManyUnknownMembersAreRemembered() {
        SnapshotCache cache = local().build();
        Leaderboard fast = cache.wrap(board(1));
        for (int round = 0; round < 2; round++) {
            IntStream.range(0, 70_000).forEach(i -> fast.entry("ghost" + i));
        }

        assertThat(cache.stats().absentHits()).isBetween(1L, 50_000L);
    }
}
