package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.assertFails;
import static io.leaderboard.redis.Fixtures.dump;
import static io.leaderboard.redis.Fixtures.keys;
import static io.leaderboard.redis.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.archive.Tier;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.shared.Quotas;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.Crash;
import io.leaderboard.testkit.DyingStore;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A store with a fixed number of replicas acknowledges nothing that replicas have not confirmed, whatever {@code WAIT} is made to say. */
@Timeout(120)
class DurableTest {
    private static final Duration SHORT = Duration.ofMillis(500);
    private static final Duration LONG = Duration.ofSeconds(60);
    private static final Instant NOW = Instant.parse("2025-06-01T12:00:00Z");
    private static final Instant YESTERDAY = NOW.minus(Duration.ofDays(1));

    @AutoClose
    private final RedisServer primary = RedisServer.start();

    @AutoClose
    private final RedisServer replica = primary.startReplica();

    private static LeaderboardStore durable(String uri, Duration timeout) {
        return RedisStore.builder().waitForReplicas(1).timeout(timeout).connect(uri);
    }

    private static LeaderboardBuilder prizes() {
        return Leaderboard.builder("prizes")
                .resets(Reset.daily(ZoneOffset.UTC))
                .clock(new MovableClock(NOW))
                .manualHousekeeping();
    }

    /** The first write loads classes and scripts, which can outlast a short timeout. */
    private static Leaderboard ready(LeaderboardStore store, String uri) {
        try (LeaderboardStore patient = durable(uri, LONG)) {
            prizes().build(patient).submit("ann", 1);
        }
        return prizes().build(store);
    }

    private static StoreException assertUnconfirmed(Runnable call) {
        return assertFails(Reason.UNAVAILABLE, call);
    }

    @Test
    void noKindOfWriteIsAcknowledgedWithoutTheReplica() {
        try (LeaderboardStore store = durable(primary.uri(), SHORT)) {
            Leaderboard board = ready(store, primary.uri());
            primary.cutOff(replica);

            StoreException first = assertUnconfirmed(() -> board.submit("ann", 1));
            assertThat(first.mayHaveApplied()).isTrue();
            assertThat(first).hasMessageContaining("waitForReplicas is 1");
            List<Runnable> writes = List.of(
                    () -> board.set("ann", 5), () -> board.remove("ann"), () -> board.ban("bob"), board::delete);
            writes.forEach(write ->
                    assertThat(assertUnconfirmed(write).mayHaveApplied()).isTrue());
        }
    }

    @Test
    void whatAnotherStoreHasDoneAlreadyIsConfirmedToo() {
        try (LeaderboardStore store = durable(primary.uri(), SHORT);
                LeaderboardStore plain = RedisStore.builder().waitForReplicas(0).connect(primary.uri())) {
            Leaderboard board = ready(store, primary.uri());
            Leaderboard other = prizes().build(plain);
            Submission order = Submission.of("ann", 5).id("order-17");
            replica.freeze();
            other.submit(order);
            other.periodAt(YESTERDAY).close();
            Leaderboard.builder("new").build(plain);

            assertUnconfirmed(() -> board.periodAt(YESTERDAY).isClosed());
            assertUnconfirmed(() -> board.periodAt(YESTERDAY).close());
            assertUnconfirmed(() -> Leaderboard.builder("new").build(store));
            assertUnconfirmed(() -> board.submit(order));
            List<Quotas.Claim> claim = List.of(new Quotas.Claim("ann", "like-1"));
            assertUnconfirmed(() -> Futures.awaitWrite(store.backend().quotas().grant("likes", 3, LONG, claim)));
        }
    }

    @Test
    void readsGoOnWhileAWriteWaitsAndItEndsOnceTheReplicaHasIt() {
        try (LeaderboardStore store = durable(primary.uri(), LONG)) {
            Leaderboard board = ready(store, primary.uri());
            primary.cutOff(replica);
            CompletableFuture<SubmitResult> write =
                    board.async().submit("ann", 1).toCompletableFuture();
            awaitBlocked(primary, "");

            assertThat(score(board, "ann")).isEqualTo(2);
            assertThat(board.partition("empty").size()).isZero();
            assertThat(write).isNotDone();
            replica.thaw();
            assertThat(write.join().score()).contains(Score.of(2));
            assertThat(dump(replica, "*:index")).isEqualTo(dump(primary, "*:index"));
        }
    }

    @Test
    void aWaitThatEndsShortOrLosesItsConnectionProvesNothing() {
        try (LeaderboardStore store = durable(primary.uri(), LONG)) {
            checkThatOnlyTheReplicaEndsTheWait(ready(store, primary.uri()), List.of(primary), List.of(replica));
        }
    }

    @Test
    @Tag("slow")
    void norDoesItInACluster() {
        try (RedisCluster cluster = RedisCluster.start()) {
            List<RedisServer> replicas =
                    cluster.nodes().stream().map(cluster::addReplica).toList();
            try (LeaderboardStore store = durable(cluster.uri(), LONG)) {
                checkThatOnlyTheReplicaEndsTheWait(ready(store, cluster.uri()), cluster.nodes(), replicas);
            }
        }
    }

    /** The replica stays connected, so a {@code WAIT} on a connection that has written nothing would count it. */
    private static void checkThatOnlyTheReplicaEndsTheWait(
            Leaderboard board, List<RedisServer> primaries, List<RedisServer> replicas) {
        RedisServer home = primaries.stream()
                .filter(node -> !keys(node, "*:ranks").isEmpty())
                .findAny()
                .orElseThrow();
        RedisServer follower = replicas.get(primaries.indexOf(home));
        follower.freeze();
        CompletableFuture<SubmitResult> write = board.async().submit("ann", 1).toCompletableFuture();
        String waiting = awaitBlocked(home, "");
        assertThat(home.cli("CLIENT", "UNBLOCK", waiting)).isEqualTo("1");
        awaitBlocked(home, "");
        home.cli("CLIENT", "KILL", "ID", waiting);
        awaitBlocked(home, waiting);

        assertThat(write).isNotDone();
        follower.thaw();
        assertThat(write.join().score()).contains(Score.of(2));
    }

    /** Returns the id of a client other than this one that is blocked in WAIT. */
    private static String awaitBlocked(RedisServer server, String except) {
        Await.until("a client waits for replicas", () -> blocked(server, except).isPresent());
        return blocked(server, except).orElseGet(() -> awaitBlocked(server, except));
    }

    private static Optional<String> blocked(RedisServer server, String except) {
        return server.cli("CLIENT", "LIST")
                .lines()
                .filter(line -> line.contains(" flags=b ") && line.contains("cmd=wait"))
                .map(line -> line.substring("id=".length(), line.indexOf(' ')))
                .filter(id -> !id.equals(except))
                .findAny();
    }

    @Test
    void aWaitThatReachesAnotherServerSendsTheWriteThere() {
        try (RedisServer next = RedisServer.start();
                RedisServer nextReplica = next.startReplica();
                FaultProxy address = FaultProxy.to(primary);
                LeaderboardStore store = durable(address.uri(), LONG)) {
            Leaderboard board = ready(store, primary.uri());
            address.pointAt(next);
            address.cutBeforeNext("WAIT");

            assertThat(board.submit("bob", 1).outcome()).isEqualTo(Outcome.APPLIED);
            assertThat(keys(nextReplica, "*:ranks")).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readsFollowWritesToAnotherServer(boolean oldOneHangs) {
        try (RedisServer next = RedisServer.start();
                RedisServer nextReplica = next.startReplica();
                FaultProxy address = FaultProxy.to(primary);
                LeaderboardStore store = durable(address.uri(), SHORT)) {
            Leaderboard board = ready(store, primary.uri());
            board.submitAll(List.of(Submission.of("ann", 1)));
            // With the board there already, a write needs no read, which would time out and move the other line too.
            try (LeaderboardStore other = durable(next.uri(), LONG)) {
                prizes().build(other).submit("cy", 1);
            }
            address.pointAt(next);
            if (oldOneHangs) {
                primary.freeze();
            } else {
                address.cutBeforeNext("WAIT");
            }
            Await.until("a write reaches the other server", () -> {
                board.submitAll(List.of(Submission.of("bob", 1)));
                return keys(nextReplica, "*:index").stream()
                        .anyMatch(index ->
                                nextReplica.cli("HEXISTS", index, "bob").equals("1"));
            });
            primary.thaw();

            Await.until(
                    "reads have left the old server", () -> board.entry("ann").isEmpty());
            assertThat(board.entry("bob")).isPresent();
        }
    }

    @Test
    void itLeavesNoTraceInTheKeysAndWorksOnAFullServer() {
        try (LeaderboardStore store = durable(primary.uri(), LONG)) {
            Leaderboard board = ready(store, primary.uri());
            Map<String, String> before = dump(primary, "*");
            primary.ok("CONFIG", "SET", "maxmemory", "1");

            assertThat(assertFails(Reason.OUT_OF_MEMORY, () -> board.submit("ann", 1))
                            .mayHaveApplied())
                    .isFalse();
            assertThat(board.partition("empty").periods()).isEmpty();
            assertThat(prizes().build(store).periods()).hasSize(1);
            assertThat(dump(primary, "*")).isEqualTo(before);
            assertThat(primary.cli("INFO", "keyspace")).contains("expires=0");
            board.delete();
            assertThat(keys(replica, "*")).containsExactly("lb:{boards}");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET key text", "HSET key a 1", "SADD key -1 7", "ZADD key 1 a", "DEL key"})
    void aCallThatChangesNothingStillReachesTheReplicaWhateverItsKeyHolds(String command) {
        primary.cli(command.split(" ", -1));
        Map<String, String> before = dump(primary, "*");
        try (RedisStore store = RedisStore.builder().waitForReplicas(1).connect(primary.uri())) {
            primary.ok("CONFIG", "SET", "maxmemory", "1");
            String changes = changesSinceSave();
            Args args = new Args()
                    .key("key".getBytes(StandardCharsets.UTF_8))
                    .add("owner")
                    .add("0")
                    .add("*");
            store.scripts().runConfirmed(Script.STATE_SCAN, args).join();

            assertThat(changesSinceSave()).isNotEqualTo(changes);
            assertThat(dump(primary, "*")).isEqualTo(before);
        }
    }

    private String changesSinceSave() {
        return primary.cli("INFO", "persistence").replaceAll("(?s).*rdb_changes_since_last_save:(\\d+).*", "$1");
    }

    @ParameterizedTest
    @EnumSource
    void upkeepWorksAsWithoutIt(Crash work) {
        try (LeaderboardStore store = durable(primary.uri(), LONG)) {
            Crash.Stage stage = new Crash.Stage("board", ScoreEncoding.EXACT);
            work.prepare(stage, store);
            work.run(stage, DyingStore.failing(store), Integer.MAX_VALUE, LONG);
            work.recover(stage, store);

            assertThat(keys(replica, "*")).containsExactly("lb:{boards}");
        }
    }

    @Test
    void theDocumentedPermissionsSufficeAndAMissingOneIsNamed() {
        primary.ok(("ACL SETUSER app on >secret ~lb:* +@connection +eval +evalsha +time +type +get +set +del +unlink"
                        + " +exists +rename +pexpire +pttl +@hash +@set +@sortedset -wait")
                .split(" ", -1));
        try (LeaderboardStore store = durable(primary.uri().replace("//", "//app:secret@"), LONG)) {
            assertThat(assertFails(Reason.REFUSED, () -> prizes().build(store))).hasMessageContaining("wait");
            primary.ok("ACL", "SETUSER", "app", "+wait");
            Leaderboard board = prizes().build(store);
            assertThat(board.submit("ann", 1).outcome()).isEqualTo(Outcome.APPLIED);
            board.delete();
        }
    }

    @Test
    void aNegativeCountIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RedisStore.builder().waitForReplicas(-1))
                .withMessageContaining("waitForReplicas");
    }

    @Test
    void readingYesterdayOnAnArchivingBoardNeedsNoReplica() {
        try (LeaderboardStore patient = durable(primary.uri(), LONG);
                LeaderboardStore store = durable(primary.uri(), Duration.ofSeconds(3))) {
            prizes().build(patient).submit(Submission.of("ann", 1).at(YESTERDAY));
            Leaderboard board = prizes().archive(Tier.of(new MemoryArchive())).build(store);
            primary.cutOff(replica);

            assertThat(board.periodAt(YESTERDAY).size()).isOne();
            assertThat(board.periods()).hasSize(1);
            assertThat(board.partition("unused").size()).isZero();
        }
    }
}
