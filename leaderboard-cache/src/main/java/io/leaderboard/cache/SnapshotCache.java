package io.leaderboard.cache;

import static java.util.Objects.requireNonNull;

import io.leaderboard.BoardView;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.StoreException;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.friends.FriendRankings;
import io.leaderboard.cache.internal.read.CacheDecorator;
import io.leaderboard.cache.internal.read.CachedReads;
import io.leaderboard.cache.internal.read.Parts;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.engine.read.ReadEngine;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Answers the top pages of boards from snapshots, which are held in this process and shared through a store.
 * Thread-safe. One cache serves any number of boards of one store. It holds no thread while idle and needs no closing.
 *
 * <pre>{@code
 * SnapshotCache cache = SnapshotCache.builder().sharedIn(store).build();
 * Leaderboard fast = cache.wrap(steps);
 * RankPage top = fast.top(100);
 * }</pre>
 */
public final class SnapshotCache {
    private final Parts parts;
    private final FriendRankings friends;
    private final AtomicReference<@Nullable Backend> store = new AtomicReference<>();

    SnapshotCache(Settings settings) {
        parts = Parts.of(settings);
        friends = new FriendRankings(
                parts, settings.friends().source() instanceof StoredFriends stored ? stored.sets() : null);
    }

    /** Starts a cache whose snapshots of the top 1,000 live for five to six seconds. */
    public static SnapshotCacheBuilder builder() {
        return new SnapshotCacheBuilder();
    }

    /** Starts a cache for boards that are read all the time: the defaults, in this process and in the store. */
    public static SnapshotCacheBuilder hot(LeaderboardStore store) {
        return builder().sharedIn(store);
    }

    /** Starts a cache for boards that are seldom read: the top 100 for five to six minutes, in the store alone. */
    public static SnapshotCacheBuilder cold(LeaderboardStore store) {
        return hot(store).maxMemory(0).topSize(100).ttl(Duration.ofMinutes(5));
    }

    /**
     * Returns the board with its top pages cached, as are those of its views, periods and partitions. Write through the
     * result too: that is how the cache learns of a removal at once.
     *
     * <p>If a snapshot's page shows a member with another rank or score than its live own entry, the whole page is read live. The
     * first reader of an expired snapshot waits for the new one.
     *
     * <p>A change from elsewhere shows at once when the result has told you of it. So after it has said that a period is closed, that
     * a member is banned, suspended or unknown, or that the board is deleted, its next read agrees. If the store is down at that
     * moment, the old snapshot can still be served, marked {@code STALE}.
     *
     * <p>If the board is a proxy, such as a bean with an aspect, only blocking writes go through the proxy. To intercept all calls,
     * put the proxy around the result.
     *
     * @throws IllegalArgumentException if this cache has wrapped a board of another store
     */
    public Leaderboard wrap(Leaderboard board) {
        return cached(board, null);
    }

    /**
     * As {@link #wrap(Leaderboard)}, with a ranking that stands in when neither the store nor a snapshot can give a
     * page, such as yesterday's from an archive. It stands in for this board only, not for its views, periods or
     * partitions. It is fetched and read on the cache's threads, and may block up to the timeout.
     */
    public Leaderboard wrap(Leaderboard board, Supplier<? extends Ranking> fallback) {
        return cached(board, requireNonNull(fallback, "fallback"));
    }

    /** As {@link #wrap(Leaderboard, Supplier)}, to give one view of a board a fallback of its own. */
    public BoardView wrap(BoardView view, Supplier<? extends Ranking> fallback) {
        return BoardHandle.decorateView(
                requireNonNull(view, "view"), shardSet -> decorator(shardSet, requireNonNull(fallback, "fallback")));
    }

    /**
     * Returns the board with this cache's {@link SnapshotCacheBuilder#details(DetailsSource) details} on its entries, but without
     * snapshots: its ranks are read as before. Use it for a live board, a {@link BoardMirror} or a league. A board from {@link
     * #wrap(Leaderboard)} has the details already. If the board has no source of details, the result is the board itself.
     */
    public Leaderboard withDetails(Leaderboard board) {
        return parts.detailsOf(requireNonNull(board, "board").name()) == null
                ? board
                : BoardHandle.decorate(board, shardSet -> inner -> new CacheDecorator(parts, false, null, inner));
    }

    /**
     * Returns the ranking among a user and the user's friends. Up to the threshold it is read live; above it, it is a
     * snapshot that is refreshed for as long as it is asked for. Reading the result does not call the store.
     *
     * <p>In an outage it does not use a board's fallback. After a removal or a ban, each of the board's friend snapshots is rebuilt
     * when it is next read.
     *
     * @param ranking a board, view or period from this cache, or one that a {@link BoardMirror} holds
     * @throws IllegalStateException if the cache has no {@link SnapshotCacheBuilder#friends source of friends}
     */
    public Ranking amongFriends(Ranking ranking, String user) {
        return BoardHandle.part(ranking, "amongFriends", friendsIn(ranking, user));
    }

    /** As {@link #amongFriends}, without blocking. The stage completes on the board's executor. */
    public CompletionStage<Ranking> amongFriendsAsync(Ranking ranking, String user) {
        return BoardHandle.partAsync(ranking, "amongFriends", friendsIn(ranking, user));
    }

    /** Makes this cache rebuild the user's friend rankings when they are next asked for. */
    public void friendsChanged(String user) {
        parts.changes().doubt(FriendRankings.topic(Limits.checkText("a user id", user)));
    }

    /**
     * Turns the overload switch on or off. While it is on, boards that are not {@link SnapshotCacheBuilder#coreBoards
     * core} keep their snapshots longer, show only their first pages and look no member up. Each page lists its {@link
     * RankPage#degradations() degradations}; a read that returns no page fails with {@link
     * StoreException.Reason#OVERLOADED}.
     *
     * <p>An own entry and {@code around} come from the snapshot, or are missing. Writes, {@code size}, {@code countByScore},
     * {@code among} and friend rankings work as usual.
     */
    public void setOverloaded(boolean overloaded) {
        parts.overloaded().set(overloaded);
    }

    /** Returns whether the overload switch is on. */
    public boolean isOverloaded() {
        return parts.overloaded().get();
    }

    /** Returns the age of the snapshot that this process holds of a board, view or period from this cache. A mirrored one has none. */
    public Optional<Duration> age(Ranking ranking) {
        return cachedReadsOf(ranking)
                .map(reads -> parts.local().last(reads.subject()))
                .map(snapshot -> Duration.ofNanos(snapshot.age(parts.time().now())));
    }

    /** Returns the counts since the cache was built, and its present state. Cheap enough to call for each metric. */
    public CacheStats stats() {
        return new CacheStats(
                parts.counters().read(), parts.local().bytes(), parts.breakers().state());
    }

    private Leaderboard cached(Leaderboard board, @Nullable Supplier<? extends Ranking> fallback) {
        return BoardHandle.decorate(requireNonNull(board, "board"), shardSet -> decorator(shardSet, fallback));
    }

    private UnaryOperator<Decorator> decorator(ShardSet shardSet, @Nullable Supplier<? extends Ranking> fallback) {
        Backend backend = shardSet.board().backend();
        if (!store.compareAndSet(null, backend) && !backend.equals(store.get())) {
            throw new IllegalArgumentException(
                    "board '" + shardSet.board().name() + "' is in another store than the boards that"
                            + " this cache has wrapped, where its name could mean another board; build a cache for each store");
        }
        Backend shared = parts.settings().shared();
        if (shared != null) {
            shardSet.board().sharedSnapshots().reach(shared);
        }
        return inner -> new CacheDecorator(parts, true, fallback, inner);
    }

    private Supplier<CompletableFuture<? extends ReadEngine>> friendsIn(Ranking ranking, String user) {
        CachedReads cached = cachedReadsOf(ranking).orElse(null);
        return () -> cached != null
                ? friends.of(cached, user)
                : friends.inMirror(BoardHandle.engineOf(ranking).orElseThrow(), user);
    }

    /** Returns nothing for a mirror's ranking, unless this cache serves it in the mirror's place just now. */
    private Optional<CachedReads> cachedReadsOf(Ranking ranking) {
        ReadEngine engine = BoardHandle.engineOf(ranking).orElse(null);
        if (engine != null) {
            if (engine.answering() instanceof CachedReads reads && reads.parts().equals(parts)) {
                return Optional.of(reads);
            } else if (engine.answersAtOnce()) {
                return Optional.empty();
            }
        }
        throw new IllegalArgumentException("the ranking must be a board from this cache's wrap, or one of its views,"
                + " periods or partitions, but is " + ranking);
    }
}
