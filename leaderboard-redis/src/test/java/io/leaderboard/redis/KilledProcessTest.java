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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A real process that halts in the middle of its work, and leaves its leases to run out. It does the work on a board for
 * each step and stops each at that step, so that one death serves them all.
 */
@Timeout(300)
class KilledProcessTest {
    private static final int KILLED = 9;
    private static final Duration LEASE = Duration.ofSeconds(1);
    private static final String STOPPED = "stopped at step ";

    /** The process that dies. Arguments: URI, prefix, crash, first step, last step. */
    public static void main(String[] args) {
        LeaderboardStore store = RedisStore.builder()
                .keyPrefix(args[1])
                .timeout(Duration.ofSeconds(60))
                .connect(args[0]);
        int step = Integer.parseInt(args[3]);
        while (step <= Integer.parseInt(args[4]) && stopsAt(step, Crash.valueOf(args[2]), store)) {
            System.out.println(STOPPED + step++);
        }
        Runtime.getRuntime().halt(KILLED);
    }

    /** Returns false if the work has fewer steps, and then leaves nothing behind. */
    private static boolean stopsAt(int step, Crash crash, LeaderboardStore store) {
        crash.prepare(stage(step), store);
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        DyingStore dying = DyingStore.hanging(store, () -> stopped.complete(true));
        CompletableFuture<Boolean> finished = CompletableFuture.supplyAsync(
                () -> {
                    crash.run(stage(step), dying, step, LEASE);
                    return false;
                },
                work -> {
                    Thread thread = new Thread(work);
                    thread.setDaemon(true);
                    thread.start();
                });
        if (stopped.applyToEither(finished, end -> end).join() || dying.isDead()) {
            return true;
        }
        crash.recover(stage(step), store);
        return false;
    }

    private static Crash.Stage stage(int step) {
        return new Crash.Stage("board" + step, ScoreEncoding.EXACT);
    }

    @ParameterizedTest
    @CsvSource({"CLOSING, 46", "ROLLING, 8", "SWAPPING, 20"})
    void theNextRunCompletesTheWork(Crash crash, int step) throws Exception {
        assertThat(killAndRecover(crash, step, step)).containsExactly(step);
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void whicheverStepItDiesAt(Crash crash) throws Exception {
        assertThat(killAndRecover(crash, 1, Integer.MAX_VALUE)).hasSizeGreaterThan(10);
    }

    /** Returns the steps that the process died at. */
    private static List<Integer> killAndRecover(Crash crash, int first, int last) throws Exception {
        RedisServer server = RedisServer.shared();
        String prefix = Fixtures.newPrefix();
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        KilledProcessTest.class.getName(),
                        server.uri(),
                        prefix,
                        crash.name(),
                        Integer.toString(first),
                        Integer.toString(last))
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(KILLED);
        List<Integer> steps = output.lines()
                .filter(line -> line.startsWith(STOPPED))
                .map(line -> Integer.valueOf(line.substring(STOPPED.length())))
                .toList();
        Await.until(
                "the leases have run out",
                () -> Fixtures.keys(server, prefix + ":*:lease").isEmpty());
        try (LeaderboardStore store = RedisStore.builder()
                .keyPrefix(prefix)
                .timeout(Duration.ofSeconds(60))
                .connect(server.uri())) {
            for (int step : steps) {
                try {
                    crash.recover(stage(step), store);
                } catch (AssertionError | RuntimeException e) {
                    throw new AssertionError("after a death at step " + step + ": " + e.getMessage(), e);
                }
            }
        }
        assertThat(Fixtures.keys(server, prefix + ":*")).containsExactly(prefix + ":{boards}");
        return steps;
    }
}
