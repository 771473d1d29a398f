package io.leaderboard.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.AsyncLeaderboard;
import io.leaderboard.BoardChange;
import io.leaderboard.Cursor;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** No async call waits for the server on its caller's thread, and nothing waits on an I/O thread. */
@Timeout(120)
class NoBlockingTest extends Fixture {
    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final LeaderboardStore redis =
            redis().timeout(Duration.ofSeconds(20)).connect(server.uri());

    @Test
    void everyAsyncMethodReturnsWhileTheServerIsFrozen(@TempDir Path folder) throws Exception {
        Reset.Recurring daily = Reset.daily(ZoneOffset.UTC);
        List<LeaderboardBuilder> definitions = List.of(
                define("plain"),
                define("games").resets(daily).shards(3).maxAttempts(50, daily).exactTop(100),
                define("window").resets(daily.last(2)),
                define("decay").halfLife(Duration.ofDays(1)));
        List<Function<Leaderboard, Leaderboard>> handles = List.of(
                board -> board,
                board -> board.partition("room"),
                local().estimateRanks(0.01).build()::wrap);
        List<Runnable> starts = new ArrayList<>();
        List<CompletionStage<?>> stages = new ArrayList<>();
        List<AsyncLeaderboard> boards = new ArrayList<>();
        for (LeaderboardBuilder definition : definitions) {
            definition.keepSubmissions(Duration.ofDays(30)).manualHousekeeping();
            Leaderboard first = fill(definition.build(redis), 3);
            Submission revoked = Submission.of("m2", 1).id("m2");
            first.submit(revoked);
            first.partition("room").submit(revoked);
            Cursor cursor = first.top(1).next().orElseThrow();
            for (Function<Leaderboard, Leaderboard> handle : handles) {
                AsyncLeaderboard board = handle.apply(definition.build(redis)).async();
                boards.add(board);
                Stream.of(AsyncLeaderboard.class.getMethods())
                        .filter(method -> !method.getName().equals("delete"))
                        .forEach(method -> starts.add(() -> stages.add(call(board, method, cursor))));
            }
            // The handles above have not heard of this.
            BoardChange.of(first).keepMetadata().run();
        }
        clock.advance(Duration.ofDays(2));

        List<RecordedEvent> waits = recordWaits(folder, () -> {
            server.freeze();
            try {
                starts.forEach(Runnable::run);
            } finally {
                server.thaw();
            }
            stages.forEach(Fixture::await);
            await(boards.get(1).delete());
            await(boards.get(0).delete());
        });

        assertThat(waits).as("the test's own waits").isNotEmpty();
        assertThat(waits)
                .filteredOn(wait -> wait.getThread().getJavaName().startsWith("lettuce-") || isInAsyncCall(wait))
                .isEmpty();
    }

    private static CompletionStage<?> call(AsyncLeaderboard board, Method method, Cursor cursor) {
        Submission submission = Submission.of("m1", 1).metadata("car");
        Object[] arguments = Stream.of(method.getGenericParameterTypes())
                .map(type -> switch (type.getTypeName()) {
                    case "int" -> 1;
                    case "long" -> 1L;
                    case "long[]" -> new long[] {1};
                    case "java.lang.String" -> "m2";
                    case "java.math.BigDecimal" -> BigDecimal.ONE;
                    case "java.math.BigDecimal[]" -> new BigDecimal[] {BigDecimal.ONE};
                    case "io.leaderboard.Cursor" -> cursor;
                    case "io.leaderboard.Submission" -> submission;
                    case "java.util.Collection<java.lang.String>" -> List.of("m1", "m3");
                    case "java.util.Collection<io.leaderboard.Submission>" -> List.of(submission);
                    default -> throw new AssertionError("no argument of type " + type + " for " + method);
                })
                .toArray();
        try {
            return (CompletionStage<?>) method.invoke(board, arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("calling " + method, e);
        }
    }

    /** Returns each wait for a future or a latch, on any thread. */
    private static List<RecordedEvent> recordWaits(Path folder, Runnable work) throws IOException {
        Path file = folder.resolve("waits.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ThreadPark").withoutThreshold().withStackTrace();
            recording.start();
            work.run();
            recording.stop();
            recording.dump(file);
        }
        return RecordingFile.readAllEvents(file).stream()
                .filter(wait -> wait.getValue("parkedClass") instanceof RecordedClass blocker
                        && blocker.getName()
                                .matches(".*\\.(CompletableFuture|CountDownLatch|FutureTask|Semaphore)\\b.*"))
                .toList();
    }

    private static boolean isInAsyncCall(RecordedEvent wait) {
        return wait.getStackTrace().getFrames().stream()
                .anyMatch(frame -> frame.getMethod().getType().getName().contains(".facade.Async"));
    }
}
