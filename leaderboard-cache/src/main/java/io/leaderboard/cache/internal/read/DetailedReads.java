package io.leaderboard.cache.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.cache.internal.snapshot.Contents;
import io.leaderboard.cache.internal.snapshot.DetailedEntry;
import io.leaderboard.cache.internal.snapshot.ServedPage;
import io.leaderboard.cache.internal.snapshot.Snapshot;
import io.leaderboard.cache.internal.snapshot.Subject;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.engine.read.ReadEngine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds details to the entries that the store, a cache or a mirror answers with. Only boards with a source of details have it.
 *
 * @param isGroup whether it reads some members in memory. A whole board's stream has no details, because it can have millions
 */
public record DetailedReads(ReadEngine inner, Parts parts, MemberDetails details, boolean isGroup)
        implements ReadEngine {
    /** Enough for the largest cohort of a league. */
    private static final PageRequest TOP_OF_GROUP = new PageRequest.Numbered(1, 1_000, null);

    /** A snapshot's pages have their details. Those of a mirror may have to wait for a look-up, so they are no hits. */
    @Override
    public @Nullable RankPage hit(long offset, int size) {
        return ownSnapshots(inner) == null ? null : inner.hit(offset, size);
    }

    @Override
    public boolean answersAtOnce() {
        return inner.answersAtOnce();
    }

    @Override
    public ReadEngine answering() {
        return inner.answering();
    }

    @Override
    public @Nullable Object localVersion() {
        return inner.localVersion();
    }

    @Override
    public CompletableFuture<RankPage> page(PageRequest request) {
        return detailedPage(() -> inner.page(request));
    }

    @Override
    public CompletableFuture<? extends RankPage> liveTop(int count) {
        CachedReads cached = ownSnapshots(answering());
        return cached == null ? detailedPage(() -> inner.liveTop(count)) : cached.liveTop(count);
    }

    @Override
    public CompletableFuture<Optional<RankEntry>> entry(String member) {
        return detailed(() -> inner.entry(member), Optional::stream, (entry, add) -> entry.map(add));
    }

    @Override
    public CompletableFuture<List<RankEntry>> entries(Collection<String> members) {
        return detailedList(() -> inner.entries(members));
    }

    /** A small group's details are looked up now, so that reading it waits for nothing. Most of a large one is never shown. */
    @Override
    public CompletableFuture<ReadEngine> among(Collection<String> members) {
        MemberDetails.Finder finder = details.finder();
        return inner.among(members)
                .thenCompose(group -> group.page(TOP_OF_GROUP)
                        .thenCompose(top -> top.total() > top.entries().size()
                                ? completedFuture(new DetailedReads(group, parts, details, true))
                                : adding(top.entries().stream(), finder, false)
                                        .thenApply(add -> add.<ReadEngine>map(found -> new DetailedGroup(group, found))
                                                .orElse(group))));
    }

    @Override
    public List<RankEntry> streamed(List<RankEntry> entries) {
        List<RankEntry> shown = inner.streamed(entries);
        return isGroup ? Futures.await(detailedList(() -> completedFuture(shown))) : shown;
    }

    @Override
    public CompletableFuture<OptionalDouble> percentile(String member) {
        return inner.percentile(member);
    }

    @Override
    public <T> CompletableFuture<T> value(Function<ReadEngine, CompletableFuture<T>> read) {
        return inner.value(read);
    }

    @Override
    public ReadEngine pinned() {
        return inner.pinned();
    }

    @Override
    public CompletableFuture<RankPage> detailedPage(Supplier<CompletableFuture<? extends RankPage>> read) {
        return this.<RankPage>detailed(
                read,
                page -> Stream.concat(page.entries().stream(), page.ownEntry().stream()),
                (page, add) -> ServedPage.of(page).withEach(add));
    }

    @Override
    public <T> CompletableFuture<T> detailed(
            Supplier<CompletableFuture<? extends T>> read,
            Function<T, Stream<RankEntry>> entriesOf,
            BiFunction<T, UnaryOperator<RankEntry>, T> change) {
        MemberDetails.Finder finder = details.finder();
        return read.get()
                .thenCompose(answer -> adding(entriesOf.apply(answer), finder, isStale(answer))
                        .thenApply(add -> add.isEmpty() ? answer : change.apply(answer, add.get())));
    }

    private CompletableFuture<List<RankEntry>> detailedList(
            Supplier<CompletableFuture<? extends List<RankEntry>>> read) {
        return this.<List<RankEntry>>detailed(
                read, List::stream, (entries, add) -> entries.stream().map(add).toList());
    }

    /** Returns what adds the details that these entries lack, or nothing if they lack none. */
    private CompletableFuture<Optional<UnaryOperator<RankEntry>>> adding(
            Stream<RankEntry> entries, MemberDetails.Finder finder, boolean stale) {
        List<String> bare = entries.filter(entry -> entry.details().isEmpty())
                .map(RankEntry::member)
                .toList();
        if (bare.isEmpty()) {
            return completedFuture(Optional.empty());
        }
        Contents snapshot = snapshot(stale);
        Map<String, Map<String, String>> known = new HashMap<>();
        List<String> unknown = new ArrayList<>();
        for (String member : bare) {
            Optional<RankEntry> shown = snapshot == null ? Optional.empty() : snapshot.find(member);
            shown.ifPresentOrElse(entry -> known.put(member, entry.details()), () -> unknown.add(member));
        }
        return finder.find(unknown).thenApply(found -> {
            known.putAll(found);
            return Optional.of(entry -> DetailedEntry.of(entry, known.getOrDefault(entry.member(), Map.of())));
        });
    }

    private static boolean isStale(Object answer) {
        return answer instanceof RankPage page && page.freshness() == Freshness.STALE;
    }

    /** An old snapshot's details do for a stale page, which is served so that its reader need not wait. */
    private @Nullable Contents snapshot(boolean stale) {
        CachedReads cached = ownSnapshots(answering());
        if (cached == null) {
            return null;
        }
        Subject top = cached.subject();
        Snapshot last = parts.local().last(top);
        return last != null && (stale || parts.local().freshness(top, last) == Freshness.FRESH)
                ? last.contents()
                : null;
    }

    @SuppressWarnings("ReferenceEquality") // This is on the path of a hit.
    private @Nullable CachedReads ownSnapshots(ReadEngine engine) {
        return engine instanceof CachedReads cached && cached.parts() == parts ? cached : null;
    }
}
