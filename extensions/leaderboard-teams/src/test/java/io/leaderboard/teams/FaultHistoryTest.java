package io.leaderboard.teams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two instances play and follow at once, one through a proxy that cuts. After each kind of fault, every team is the sum of its members. */
class FaultHistoryTest extends Fixture {
    private static final int MEMBERS = 40;

    private record Instance(LeaderboardStore store, Leaderboard players, Teams clans) {}

    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.to(server);

    private final long seed = Long.getLong("leaderboard.seed", 1);
    private final Random random = new Random(seed);
    private final Map<String, String> acknowledged = new ConcurrentHashMap<>();
    private final Instance direct = start(server.uri());
    private Instance proxied = start(proxy.uri());

    FaultHistoryTest() {
        super(StoreKind.MEMORY);
    }

    @Test
    void everyTeamIsRightAfterEachFault() {
        run(6);
    }

    @Test
    @Tag("slow")
    void everyTeamIsRightAfterLongFaults() {
        run(300);
    }

    private void run(int steps) {
        proxy.cutAfterEvery(60, "EVAL");
        play(steps, () -> {});
        play(steps / 3, () -> proxy.cutBeforeNext(":roster"));
        play(steps / 3, () -> proxy.cutAfterNext("grow"));
        play(steps / 3, () -> proxy.cutAfterNext("m:teams-live"));
        proxy.heal();
        assertThat(proxy.cuts()).isGreaterThan(2);
        assertThat(assertSums("cuts")).isEqualTo(acknowledged);

        proxied.players.submit("m0", 5);
        proxied.store.close();
        proxied = start(proxy.uri());
        play(steps, () -> {});
        assertThat(assertSums("a dead follower")).isEqualTo(acknowledged);
        assertThat(direct.clans.ranking().top(1).degradations()).isEmpty();

        server.ok("SAVE");
        play(steps, () -> {});
        server.restart();
        assertSums("a restart from an older dump");
        play(steps, () -> {});
        assertSums("playing on");

        server.ok("FLUSHALL");
        assertSums("a flush");
        play(steps, () -> {});
        assertSums("playing on again");

        endTheDay();
        assertThatThrownBy(direct.clans.housekeeping()::run).hasMessageContaining("lost data");
        assertThat(paid).isEmpty();
    }

    private Instance start(String uri) {
        LeaderboardStore own = connect(uri, "lb");
        Leaderboard players = board().resets(DAILY, Reset.never()).shards(2).build(own);
        return new Instance(own, players, paying(players).countBest(5).build(own));
    }

    /** Each instance moves its own half of the members, so that the last acknowledged move is known. */
    private void play(int steps, Runnable fault) {
        List<Random> dice = List.of(new Random(random.nextLong()), new Random(random.nextLong()));
        Threads.run(2, thread -> {
            Instance instance = thread == 0 ? direct : proxied;
            Random own = dice.get(thread);
            for (int step = 0; step < steps; step++) {
                if (thread == 1 && step % 4 == 0) {
                    fault.run();
                }
                String member = "m" + (2 * own.nextInt(MEMBERS / 2) + thread);
                String team = "team" + own.nextInt(5);
                instance.clans.join(member, team);
                acknowledged.put(member, team);
                instance.players.submit("m" + own.nextInt(MEMBERS), 1 + own.nextInt(100));
                if (step % 3 == 0) {
                    instance.clans.refresh();
                }
            }
        });
    }

    /** Returns the team of each member. */
    private Map<String, String> assertSums(String after) {
        direct.clans.refresh();
        Map<String, String> teamOf = new HashMap<>();
        IntStream.range(0, MEMBERS)
                .forEach(i -> direct.clans.teamOf("m" + i).ifPresent(team -> teamOf.put("m" + i, team)));
        for (Reset reset : direct.players.resets()) {
            assertThat(Sums.shown(direct.clans.view(reset)))
                    .as("%s after %s, with -Dleaderboard.seed=%d", reset, after, seed)
                    .isEqualTo(Sums.expected(direct.players.view(reset), teamOf, 5));
        }
        return teamOf;
    }
}
