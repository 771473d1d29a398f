package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.newPrefix;
import static io.leaderboard.testkit.InterceptedStore.operation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.RedisServer;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job on a partition is late, and a new partition has taken the name meanwhile. */
@Timeout(60)
class ReusedPartitionTest {
    private static final Method PROMOTE =
            operation(TableAdmin.class, tables -> tables.promote(null, null, null, 0, false));

    private final RedisServer server = RedisServer.shared();
    private final String prefix = newPrefix();
    private final String key = prefix + "-legacy";
    private final CompletableFuture<Boolean> stalled = new CompletableFuture<>();
    private final CompletableFuture<Boolean> goOn = new CompletableFuture<>();

    @AutoClose
    private final RedisStore redis = RedisStore.builder().keyPrefix(prefix).connect(server.uri());

    @AutoClose
    private final LeaderboardStore memory = InMemoryStore.create();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLateSwapLeavesTheNewMembers(boolean onRedis) {
        LeaderboardStore store = onRedis ? redis : memory;
        Leaderboard slow = roomIn(new InterceptedStore(
                store,
                (operation, arguments, real) ->
                        operation.equals(PROMOTE) ? stall().thenCompose(go -> real.get()) : real.get()));
        CompletableFuture<Void> replacing = CompletableFuture.runAsync(
                () -> slow.replaceWith(Stream.of(Submission.of("old", 1))), task -> new Thread(task).start());
        stalled.join();

        Leaderboard room = roomIn(store);
        room.delete();
        IntStream.range(0, 8).forEach(i -> room.submit("new" + i, i));
        goOn.complete(true);
        replacing.join();

        assertThat(room.size()).isEqualTo(8);
    }

    @Test
    void aLateDropLeavesWhatAnImportHasCounted() {
        Leaderboard room = roomIn(redis);
        room.submit("zed", 1);
        Leaderboard slow = roomIn(new InterceptedStore(
                redis,
                (operation, arguments, real) -> real.get()
                        .thenCompose(answer -> recordsTheDrop(arguments)
                                ? stall().thenApply(go -> answer)
                                : CompletableFuture.completedFuture(answer))));
        CompletableFuture<Void> deleting = slow.async().delete().toCompletableFuture();
        stalled.join();

        room.submit("bob", 1);
        assertThat(importInto(room)).containsExactly("ann=5", "bob=1");
        goOn.complete(true);
        deleting.join();

        assertThat(importInto(room)).containsExactly("ann=5", "bob=1");
    }

    @Test
    void anImportThatFinishesADropKeepsWhatItCounts() {
        Leaderboard room = roomIn(redis);
        room.submit("zed", 1);
        AtomicBoolean dead = new AtomicBoolean();
        Leaderboard dying = roomIn(new InterceptedStore(
                redis,
                (operation, arguments, real) -> dead.get()
                        ? CompletableFuture.failedFuture(new StoreException(StoreException.Reason.UNAVAILABLE, "down"))
                        : real.get()
                                .whenComplete(
                                        (answer, failure) -> dead.compareAndSet(false, recordsTheDrop(arguments)))));
        assertThatExceptionOfType(StoreException.class).isThrownBy(dying::delete);

        assertThat(importInto(room)).containsExactly("ann=5");
        assertThat(importInto(room)).containsExactly("ann=5");
    }

    private CompletableFuture<Boolean> stall() {
        stalled.complete(true);
        return goOn;
    }

    private static boolean recordsTheDrop(Object[] arguments) {
        return arguments != null
                && arguments.length == 4
                && String.valueOf(arguments[3]).startsWith("DROPPING");
    }

    private List<String> importInto(Leaderboard room) {
        server.cli("ZADD", key, "5", "ann");
        SortedSetImport.from(redis, key, SortedSetImport.Decoder.plain())
                .onConflict(room::submit)
                .into(room);
        return room.stream().map(entry -> entry.member() + "=" + entry.score()).toList();
    }

    private static Leaderboard roomIn(LeaderboardStore store) {
        return Leaderboard.builder("rooms")
                .shards(2)
                .manualHousekeeping()
                .build(store)
                .partition("r");
    }
}
