package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.LeaderboardStore;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.Crash;
import io.leaderboard.testkit.DyingStore;
import io.leaderboard.testkit.RedisServer;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A real process that halts in the middle of its work, and leaves its lease to run out. */
@Timeout(900)
class KilledProcessTest {
    private static final int KILLED = 9;
    private static final Duration LEASE = Duration.ofSeconds(1);

    /** The process that dies. Arguments: URI, prefix, crash, board, step. */
    public static void main(String[] args) {
        try (LeaderboardStore store = RedisStore.builder().keyPrefix(args[1]).connect(args[0])) {
            DyingStore dying = new DyingStore(store, () -> Runtime.getRuntime().halt(KILLED));
            Crash.valueOf(args[2])
                    .run(new Crash.Stage(args[3], ScoreEncoding.EXACT), dying, Integer.parseInt(args[4]), LEASE);
        }
    }

    @ParameterizedTest
    @CsvSource({"CLOSING, 43", "ROLLING, 8", "SWAPPING, 17"})
    void theNextRunCompletesTheWork(Crash crash, int step) throws Exception {
        assertThat(killAndRecover(crash, step)).as("killed").isTrue();
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void whicheverStepItDiesAt(Crash crash) throws Exception {
        int step = 1;
        while (killAndRecover(crash, step)) {
            step++;
        }
        assertThat(step).as("steps").isGreaterThan(10);
    }

    private static boolean killAndRecover(Crash crash, int step) throws Exception {
        RedisServer server = RedisServer.shared();
        String prefix = Fixtures.newPrefix();
        Crash.Stage stage = new Crash.Stage("board", ScoreEncoding.EXACT);
        try (LeaderboardStore store = RedisStore.builder().keyPrefix(prefix).connect(server.uri())) {
            crash.prepare(stage, store);
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            KilledProcessTest.class.getName(),
                            server.uri(),
                            prefix,
                            crash.name(),
                            stage.board(),
                            Integer.toString(step))
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isIn(0, KILLED);
            Await.until(
                    "the leases have run out",
                    () -> Fixtures.keys(server, prefix + ":*:lease").isEmpty());
            crash.recover(stage, store);
            assertThat(Fixtures.keys(server, prefix + ":*")).containsExactly(prefix + ":{boards}");
            return process.exitValue() == KILLED;
        }
    }
}
