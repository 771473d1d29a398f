package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.internal.spi.shared.Checkpoints;
import io.leaderboard.internal.value.Names;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checkpoints behind a proxy that looks standalone, while its shards lose writes one at a time. */
@Timeout(120)
class ProxiedCheckpointsTest {
    private static final String SOURCE = "topic:0";
    private static final String FIRST_COPY = "lb:{1bz}:group:checkpoints";

    @AutoClose
    private final RedisServer first = RedisServer.start();

    @AutoClose
    private final RedisServer second = RedisServer.start();

    @AutoClose
    private final ShardingProxy proxy = new ShardingProxy(List.of(first, second));

    @AutoClose
    private final RedisStore store = RedisStore.connect(proxy.uri());

    private final Checkpoints checkpoints = store.backend().checkpoints();

    private long read() {
        return checkpoints.read("group", List.of(SOURCE)).join().get(0);
    }

    private boolean move(long from, long to, Runnable beforeConfirming) {
        List<Checkpoints.Move> moves = List.of(new Checkpoints.Move(SOURCE, from, to));
        String token = Names.randomToken();
        checkpoints.propose("group", token, moves).join();
        beforeConfirming.run();
        return checkpoints.confirm("group", token, moves).join();
    }

    private boolean move(long from, long to) {
        return move(from, to, () -> {});
    }

    private void storeInTheFirstCopy(String field, long offset) {
        first.cli("HSET", FIRST_COPY, field, Long.toString(offset));
    }

    @Test
    void eitherShardThatGoesBackInTimeIsNoticed() {
        long end = 100;
        move(0, end);
        for (RedisServer shard : List.of(first, second)) {
            shard.ok("SAVE");
            move(end, end + 100);
            shard.restart();

            assertThat(read()).isEqualTo(end);
            assertThat(move(end + 100, end + 200)).isFalse();
            assertThat(move(end, end + 50)).isTrue();
            assertThat(read()).isEqualTo(end + 50);
            assertThat(move(end + 50, end + 300)).isTrue();
            end += 300;
            assertThat(read()).isEqualTo(end);
        }
    }

    @Test
    void aShardThatComesBackEmptyIsNoticed() {
        move(0, 100);
        second.restart();

        assertThat(read()).isZero();
    }

    @Test
    void aLossAfterTheProposalFailsTheMove() {
        move(0, 100);
        second.ok("SAVE");

        assertThat(move(100, 200, second::restart)).isFalse();
        assertThat(read()).isEqualTo(100);
    }

    @Test
    void sourcesGoBackEachByItsOwnLoss() {
        List<Checkpoints.Move> other = List.of(new Checkpoints.Move("topic:1", 0, 7));
        checkpoints.propose("group", "token", other).join();
        checkpoints.confirm("group", "token", other).join();
        first.cli("HSET", FIRST_COPY, "topic:2", "42");
        second.ok("SAVE");
        move(0, 100);
        second.restart();

        assertThat(checkpoints
                        .read("group", List.of("topic:1", SOURCE, "topic:2", "topic:3"))
                        .join())
                .containsExactly(7L, 0L, 42L, 0L);
    }

    @ParameterizedTest
    @CsvSource({"0, 100", "100, 100", "60, 100"})
    void oldDataGoesOnFromItsFirstCopyAndLaterLossesAreNoticed(long copied, long offset) {
        if (copied > 0) {
            move(0, copied);
            storeInTheFirstCopy(SOURCE + "?copied", copied);
        }
        storeInTheFirstCopy(SOURCE, offset);

        assertThat(read()).isEqualTo(offset);
        assertThat(move(offset, 200)).isTrue();
        second.ok("SAVE");
        assertThat(move(200, 300)).isTrue();
        assertThat(read()).isEqualTo(300);
        second.restart();
        assertThat(read()).isEqualTo(200);
    }

    @Test
    void aLossInOldDataIsNoticed() {
        move(0, 50);
        second.ok("SAVE");
        move(50, 100);
        storeInTheFirstCopy(SOURCE + "?copied", 100);
        storeInTheFirstCopy(SOURCE, 200);
        second.restart();

        assertThat(read()).isEqualTo(50);
    }

    @Test
    void aMoveAfterTheLossOfBothShardsChangesNoCopy() {
        move(0, 50);
        second.ok("SAVE");
        move(50, 100);
        first.restart();
        second.restart();

        assertThat(move(100, 200)).isFalse();
        assertThat(second.cli("HGET", Fixtures.keys(second, "*:checkpoints").get(0), SOURCE))
                .isEqualTo("50");
    }
}
