package io.leaderboard.cache;

import static io.leaderboard.cache.Fixture.fill;
import static io.leaderboard.cache.Fixture.members;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.internal.catalog.Losses;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a mirror keeps in Redis, and what it does when Redis fails. */
@Timeout(120)
class MirrorOnRedisTest extends MirrorFixture {
    private static final String NOTES = """
            local all, notes = redis.call('HGETALL', KEYS[1]), {}
            for i = 1, #all, 2 do
              notes[#notes + 1] = string.sub(all[i], 1, 2) == 'c:' and all[i + 1] or nil
            end
            local text = table.concat(notes)
            return ARGV[1] and (string.find(text, ARGV[1], 1, true) or 0) or #text
            """;

    private final RedisServer server = closing(RedisServer.start());
    private final FaultProxy proxy = closing(FaultProxy.to(server));
    private final Leaderboard other = fill(define().build(connect(server.uri(), PATIENCE)), 50);
    private final String state = server.cli("KEYS", "*:state");

    @Test
    void inAnOutagePagesAreStaleAndOtherReadsFailUntilItCatchesUp() {
        BoardMirror mirror = throughTheProxy();
        Leaderboard fast = mirror.board();

        proxy.goDown();
        other.submit("ann", 99);
        Await.until("the mirror notices", () -> mirror.stats().failure().isPresent());

        assertThat(List.of(
                        fast.top(1),
                        fast.page(9, 5, "m1"),
                        fast.around("m30", 1, 1),
                        fast.among(List.of("m2")).top(1)))
                .allMatch(page ->
                        page.freshness() == Freshness.STALE && !page.entries().isEmpty());
        assertThatThrownBy(() -> fast.entry("m1")).isInstanceOf(StoreException.class);
        assertThatThrownBy(() -> fast.remove("m1")).isInstanceOf(StoreException.class);
        assertThat(members(fast.top(1))).containsExactly("m1");

        proxy.heal();
        Await.until("it catches up", () -> members(fast.top(1)).equals(List.of("ann")));
        assertShows(mirror, other);
        assertThat(mirror.stats().failure()).isEmpty();
        assertThat(mirror.stats().reloads()).isZero();
    }

    /** The same number of writes after the rollback gives the feed the same numbers again. */
    @Test
    void aRollbackIsNoticedEvenIfLaterWritesHideIt() {
        BoardMirror mirror = throughTheProxy();
        server.ok("SAVE");
        other.submit("m7", 500);
        assertShows(mirror, other);

        proxy.goDown();
        server.restart();
        Leaderboard later = define().build(connect(server.uri(), PATIENCE));
        later.submit("m9", 300);
        proxy.heal();

        assertShows(mirror, later);
        assertThat(members(mirror.board().top(2))).containsExactly("m9", "m1");
        assertThat(mirror.stats().reloads()).isEqualTo(1);
    }

    @Test
    void afterAFlushItIsEmptyAndItsPagesTellOfTheLoss() {
        BoardMirror mirror = throughTheProxy();

        server.ok("FLUSHALL");

        mirror.awaitLoaded(PATIENCE);
        assertThat(mirror.board().top(3).entries()).isEmpty();
        assertThat(mirror.board().top(3).degradations()).containsExactly(Degradation.DATA_LOST);
        mirror.board().submit("ann", 1);
        assertThat(members(mirror.board().top(3))).containsExactly("ann");
    }

    @Test
    void itLearnsOfALossThatAnotherProcessRecordsWhileNobodyReads() {
        Leaderboard fast = throughTheProxy().board();
        Losses known = BoardHandle.behind(fast).board().losses();

        BoardHandle.behind(other)
                .board()
                .losses()
                .addMissedWrites(clock.instant())
                .join();

        Await.until("it knows", () -> !known.describe().isEmpty());
        assertThat(fast.top(1).degradations()).containsExactly(Degradation.DATA_LOST);
    }

    @Test
    void theFeedExistsOnlyWhileItIsFollowed() {
        assertThat(server.cli("HKEYS", state)).doesNotContain("feed", "c:");
        BoardMirror mirror = loaded(other);
        other.submit("ann", 1);
        long noted = notes();
        assertThat(noted).isPositive();

        mirror.close();
        endLease();
        other.submit("bob", 1);
        assertThat(notes()).isEqualTo(noted);

        other.housekeeping().run();
        assertThat(server.cli("HKEYS", state)).doesNotContain("feed", "c:");
    }

    @Test
    void aFeedThatNobodyReadsStopsGrowing() {
        BoardMirror mirror = throughTheProxy();
        proxy.goDown();

        for (int round = 0; round < 20; round++) {
            other.submitAll(IntStream.range(0, 1_000)
                    .mapToObj(i -> Submission.of("x".repeat(250) + i, 1))
                    .toList());
        }

        assertThat(notes()).isBetween(4_000_000L, 4_300_000L);
        proxy.heal();
        assertShows(mirror, other);
        assertThat(notes()).isZero();
    }

    @Test
    void theFeedKeepsNoErasedId() {
        BoardMirror mirror = loaded(other);
        other.submit("mallory", 99);
        other.remove("mallory");
        assertThat(notes("mallory")).isPositive();

        assertThat(other.erase(List.of("mallory")).isComplete()).isTrue();

        assertThat(notes("mallory")).isZero();
        assertShows(mirror, other);
    }

    @Test
    void itWorksOnAFullServerAndTellsAUserWhoMayNotWrite() {
        server.ok("ACL", "SETUSER", "reader", "on", ">secret", "~*", "+@all");
        Leaderboard ofReader = define().build(connect(server.uri().replace("//", "//reader:secret@"), PATIENCE));
        server.ok("ACL", "SETUSER", "reader", "-hset", "-hdel");
        BoardMirror refused = start(BoardMirror.builder(ofReader));
        assertThatThrownBy(() -> refused.awaitLoaded(PATIENCE))
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.reason()).isEqualTo(StoreException.Reason.REFUSED));
        assertThat(refused.board().top(1).freshness()).isEqualTo(Freshness.LIVE);

        server.ok("CONFIG", "SET", "maxmemory", "1");
        BoardMirror mirror = loaded(other);
        other.remove("m1");
        assertShows(mirror, other);
    }

    @Test
    void readsGoToAServerThatTakesNoWrites() {
        BoardMirror mirror = throughTheProxy();
        proxy.goDown();
        endLease();
        server.ok("CONFIG", "SET", "min-replicas-to-write", "1");
        proxy.heal();

        Await.until("the mirror gives up", () -> mirror.stats().failure().isPresent());

        Await.until(
                "the store answers",
                () -> mirror.board()
                        .async()
                        .size()
                        .handle((size, failure) -> failure == null)
                        .toCompletableFuture()
                        .join());
        assertThat(mirror.board().top(1).freshness()).isEqualTo(Freshness.STALE);
    }

    private void endLease() {
        // The lease ends by the server's clock, which cannot be moved.
        server.cli(
                "EVAL",
                "redis.call('HSET', KEYS[1], 'feed', struct.pack('>d', 1) .. string.sub(redis.call('HGET', KEYS[1], 'feed'), 9))",
                "1",
                state);
    }

    private BoardMirror throughTheProxy() {
        return loaded(define().build(connect(proxy.uri(), Duration.ofSeconds(1))));
    }

    private LeaderboardStore connect(String uri, Duration timeout) {
        return closing(RedisStore.builder().timeout(timeout).connect(uri));
    }

    private long notes() {
        return Long.parseLong(server.cli("EVAL", NOTES, "1", state));
    }

    private long notes(String id) {
        return Long.parseLong(server.cli("EVAL", NOTES, "1", state, id));
    }
}
