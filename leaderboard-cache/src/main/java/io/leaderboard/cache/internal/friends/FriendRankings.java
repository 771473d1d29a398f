package io.leaderboard.cache.internal.friends;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.leaderboard.Degradation;
import io.leaderboard.RankPage;
import io.leaderboard.cache.FriendSource;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.outage.Breaker;
import io.leaderboard.cache.internal.outage.Deadlines;
import io.leaderboard.cache.internal.outage.Workers;
import io.leaderboard.cache.internal.read.CachedReads;
import io.leaderboard.cache.internal.read.DetailedGroup;
import io.leaderboard.cache.internal.read.DetailedReads;
import io.leaderboard.cache.internal.read.MemberDetails;
import io.leaderboard.cache.internal.read.Parts;
import io.leaderboard.cache.internal.snapshot.Changes;
import io.leaderboard.cache.internal.snapshot.Origin;
import io.leaderboard.cache.internal.snapshot.RecentLookUp;
import io.leaderboard.cache.internal.snapshot.ServedPage;
import io.leaderboard.cache.internal.snapshot.Snapshot;
import io.leaderboard.cache.internal.snapshot.Subject;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.engine.read.ReadEngine;
import io.leaderboard.internal.spi.shared.FriendStore;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ranks a user among friends. A small group is read live, and a large one is served from a snapshot. */
public final class FriendRankings {
    /** The user takes one place in the ranking too. */
    public static final int MAX_FRIENDS = Limits.MAX_AMONG - 1;

    private static final int MAX_POPULAR_USERS = 50_000;

    private final Parts parts;
    private final Settings.Friends settings;
    private final @Nullable FriendStore stored;
    private final Workers workers = new Workers("the source of friends");
    // These users were last counted above the threshold, so a hit need not fetch their friends to count them.
    private final Cache<String, Boolean> popular = Caffeine.newBuilder()
            .maximumSize(MAX_POPULAR_USERS)
            .executor(Runnable::run)
            .build();

    /** Answers from one snapshot that holds the whole ranking. */
    private record Fixed(ReadEngine reads, Function<PageRequest, RankPage> pages) implements ReadEngine {

        @Override
        public CompletableFuture<RankPage> page(PageRequest request) {
            return completedFuture(pages.apply(request));
        }

        @Override
        public <T> CompletableFuture<T> value(Function<ReadEngine, CompletableFuture<T>> read) {
            return read.apply(reads);
        }

        @Override
        public ReadEngine pinned() {
            return reads;
        }
    }

    /** @param stored the store's sets of friends if they are the source, or else null */
    public FriendRankings(Parts parts, @Nullable FriendStore stored) {
        this.stored = stored;
        this.parts = parts;
        settings = parts.settings().friends();
    }

    public static int topic(String user) {
        return Changes.Kind.FRIENDS.topic(user);
    }

    public CompletableFuture<ReadEngine> of(CachedReads board, String user) {
        FriendSource source = sourceFor(user);
        Origin origin = board.subject().origin();
        int stretch = board.sheds() ? parts.settings().overload().ttlFactor() : 1;
        Subject subject = subject(origin, user, () -> members(source, user));
        long asked = parts.time().stamp();
        // Friends that changed during the fetch are fetched again, or a new snapshot would hold the old ones.
        Function<Set<String>, Subject> reusing = fetched -> subject(
                origin,
                user,
                () -> parts.changes().lastDoubt(subject) < asked ? completedFuture(fetched) : members(source, user));
        CompletableFuture<ReadEngine> ranking = popular.getIfPresent(user) != null
                ? precomputed(subject, stretch)
                : members(source, user)
                        .thenCompose(members -> isPopular(members)
                                ? precomputed(reusing.apply(members), stretch)
                                : live(board, origin, members));
        return Deadlines.within(parts.settings().deadline(), "the store or the source of friends", ranking)
                .exceptionallyCompose(failure -> recover(subject, stretch, failure));
    }

    /** A mirror ranks any number of friends at once, so it needs no snapshot. */
    public CompletableFuture<? extends ReadEngine> inMirror(ReadEngine mirror, String user) {
        return Deadlines.within(parts.settings().deadline(), "the source of friends", members(sourceFor(user), user))
                .thenComposeAsync(mirror::among, parts.local().threads());
    }

    private FriendSource sourceFor(String user) {
        Limits.checkText("a user id", user);
        FriendSource source = settings.source();
        if (source == null) {
            throw new IllegalStateException(
                    "the cache has no source of friends; set one with friends() on its builder");
        }
        return source;
    }

    /** Returns the friends and the user. */
    private CompletableFuture<Set<String>> members(FriendSource source, String user) {
        CompletableFuture<Set<String>> friends = stored != null
                ? parts.breakers().ofNode(stored.nodeOf(user)).call(() -> stored.read(user))
                : workers.call(parts.settings().deadline(), () -> new HashSet<>(source.friendsOf(user)));
        return friends.thenApply(found -> {
            Set<String> members = new HashSet<>(found);
            members.add(user);
            Limits.checkRange("the number of friends of '" + user + "'", members.size() - 1L, 0, MAX_FRIENDS);
            if (isPopular(members)) {
                popular.put(user, true);
            } else {
                popular.invalidate(user);
            }
            return members;
        });
    }

    private CompletableFuture<ReadEngine> live(CachedReads board, Origin origin, Set<String> members) {
        MemberDetails details = parts.detailsOf(origin.board().name());
        ReadEngine reads = details == null ? board : new DetailedReads(board, parts, details, false);
        return reads.among(members).thenApply(ReadEngine.class::cast);
    }

    private boolean isPopular(Set<String> members) {
        return members.size() - 1 > settings.threshold();
    }

    private Subject subject(Origin origin, String user, Supplier<CompletableFuture<Set<String>>> members) {
        String ranking = Names.escape(user) + ":" + origin.ranking().key();
        return new Subject(
                parts.settings().snapshotName("friends", origin.board().name(), ranking),
                origin,
                Subject.Kind.FRIENDS,
                settings.lifetime(),
                new int[] {origin.boardTopic(), origin.shardSetTopic(), origin.periodTopic(), topic(user)},
                () -> members.get()
                        .thenCompose(ids -> parts.breaker(origin)
                                .callPatiently(() -> origin.ranking().among(ids))),
                null,
                new RecentLookUp());
    }

    private CompletableFuture<ReadEngine> precomputed(Subject subject, int stretch) {
        return parts.local().get(subject, stretch).thenApply(snapshot -> ranking(subject, snapshot, stretch));
    }

    private ReadEngine ranking(Subject subject, Snapshot snapshot, int stretch) {
        ReadEngine reads =
                snapshot.contents().ranks().reads(snapshot.asOf(), parts.local().served(subject, snapshot));
        Function<PageRequest, RankPage> pages =
                request -> snapshot.answer(request, parts.local().freshness(subject, snapshot))
                        .lacking(Degradation.LONGER_TTL, stretch > 1);
        ReadEngine fixed = new Fixed(reads, pages);
        MemberDetails details = parts.detailsOf(subject.origin().board().name());
        ReadEngine group = details == null ? fixed : new DetailedGroup(fixed, snapshot.contents()::withDetails);
        // A snapshot has the details of its top only.
        boolean lacksSome = snapshot.contents().size() > parts.settings().topSize();
        return details != null && lacksSome ? new DetailedReads(group, parts, details, true) : group;
    }

    private CompletableFuture<ReadEngine> recover(Subject subject, int stretch, Throwable failure) {
        if (!Breaker.isOutage(failure)) {
            return failedFuture(failure);
        }
        Snapshot last = parts.local().last(subject);
        if (last != null) {
            return completedFuture(ranking(subject, last, stretch));
        }
        Fixed empty = new Fixed(subject.origin().empty().failing(failure), request -> ServedPage.UNAVAILABLE);
        return parts.fallbacks().lastResort(empty, failure);
    }
}
