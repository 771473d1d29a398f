package io.leaderboard.cache.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.cache.internal.outage.Breaker;
import io.leaderboard.cache.internal.outage.Deadlines;
import io.leaderboard.cache.internal.snapshot.Contents;
import io.leaderboard.cache.internal.snapshot.DetailedEntry;
import io.leaderboard.cache.internal.snapshot.LocalSnapshots;
import io.leaderboard.cache.internal.snapshot.Origin;
import io.leaderboard.cache.internal.snapshot.ServedPage;
import io.leaderboard.cache.internal.snapshot.Snapshot;
import io.leaderboard.cache.internal.snapshot.Subject;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.read.Excerpt;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.engine.read.ReadEngine;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides for each read of a wrapped ranking between its snapshot, the store and the fallbacks. */
public final class CachedReads implements ReadEngine {
    private final Parts parts;
    private final LocalSnapshots local;
    private final Supplier<PeriodRanking> current;
    private final @Nullable Supplier<? extends Ranking> fallback;

    private final int topSize;
    private final Shedding shedding;
    private volatile Subject subject;
    private volatile @Nullable Estimates estimates;

    CachedReads(Parts parts, Supplier<PeriodRanking> current, @Nullable Supplier<? extends Ranking> fallback) {
        this.parts = parts;
        this.current = current;
        this.fallback = fallback;
        local = parts.local();
        subject = Subject.top(current.get(), parts.settings(), parts.breakers());

        topSize = parts.settings().topSize();
        shedding = new Shedding(parts, subject.origin().board().name());
    }

    public Parts parts() {
        return parts;
    }

    /** Returns the top of the period that is current now. */
    public Subject subject() {
        Subject known = subject;
        PeriodRanking ranking = current.get();
        if (!known.origin().isOf(ranking)) {
            known = Subject.top(ranking, parts.settings(), parts.breakers());
            subject = known;
        }
        return known;
    }

    public boolean sheds() {
        return shedding.applies();
    }

    @Override
    public @Nullable RankPage hit(long offset, int size) {
        if (offset + size > topSize || sheds()) {
            return null;
        }
        Snapshot snapshot = local.hit(subject());
        return snapshot == null ? null : snapshot.slice(offset, size, Freshness.FRESH);
    }

    @Override
    public CompletableFuture<RankPage> page(PageRequest request) {
        Subject top = subject();
        boolean sheds = sheds();
        if (!(request instanceof PageRequest.Numbered)) {
            top.origin().checkArguments(reads -> reads.page(request));
        }
        CompletableFuture<RankPage> page = sheds ? null : estimatedPage(top, request);
        if (page == null) {
            CompletableFuture<RankPage> read = sheds
                    ? local.get(top, parts.settings().overload().ttlFactor())
                            .thenApply(snapshot -> shedding.page(top, snapshot, request))
                    : read(top, request);
            page = Deadlines.within(parts.settings().deadline(), "the store", read);
        }
        return page.exceptionallyCompose(failure -> recover(top, request, sheds, failure));
    }

    @Override
    public <T> CompletableFuture<T> value(Function<ReadEngine, CompletableFuture<T>> read) {
        return live(subject().origin(), read);
    }

    /** As {@link #value}, for a read that is refused under overload. */
    private <T> CompletableFuture<T> dispensable(Function<ReadEngine, CompletableFuture<T>> read) {
        if (!sheds()) {
            return value(read);
        }
        subject().origin().checkArguments(read);
        return failedFuture(shedding.refusal());
    }

    @Override
    public ReadEngine pinned() {
        if (sheds()) {
            throw shedding.refusal();
        }
        return subject().origin().reads().pinned();
    }

    @Override
    public CompletableFuture<RankPage> liveTop(int count) {
        Subject top = subject();
        return top.origin().reads().liveTop(count).thenCompose(page -> withDetails(top, page));
    }

    @Override
    public CompletableFuture<Optional<RankEntry>> entry(String member) {
        Subject top = subject();
        Estimates estimated = estimatesOf(top);
        Supplier<CompletableFuture<Optional<RankEntry>>> counted =
                () -> count(top, member, Optional.empty(), reads -> reads.entry(member));
        return estimated == null ? counted.get() : estimated.entry(member, counted);
    }

    @Override
    public CompletableFuture<List<RankEntry>> entries(Collection<String> members) {
        Subject top = subject();
        CompletableFuture<List<RankEntry>> read = dispensable(reads -> reads.entries(members));
        Set<String> missing = new HashSet<>(members);
        return read.thenApply(found -> {
            found.forEach(entry -> missing.remove(entry.member()));
            parts.absences().sawRanked(top, found);
            parts.absences().sawUnranked(top, missing);
            return found;
        });
    }

    @Override
    public CompletableFuture<OptionalDouble> percentile(String member) {
        Subject top = subject();
        Estimates estimated = estimatesOf(top);
        Supplier<CompletableFuture<OptionalDouble>> counted =
                () -> count(top, member, OptionalDouble.empty(), reads -> reads.percentile(member));
        return estimated == null ? counted.get() : estimated.percentile(member, counted);
    }

    /** Returns null if ranks are counted. That includes periods that may be in an archive, which stores each rank, and boards
     * that decay, whose live score is from another moment than the snapshot's.
     */
    private @Nullable Estimates estimatesOf(Subject top) {
        if (parts.settings().rankMargin() == 0
                || sheds()
                || top.origin().ranking().mayBeArchived()
                || top.origin().empty().decays()) {
            return null;
        }
        Estimates known = estimates;
        if (known == null || !known.isOf(top)) {
            known = new Estimates(parts, top);
            estimates = known;
        }
        return known;
    }

    /** Runs a read that gives {@code none} if the member is not ranked. */
    private <T> CompletableFuture<T> count(
            Subject top, String member, T none, Function<ReadEngine, CompletableFuture<T>> read) {
        return sheds() ? dispensable(read) : parts.absences().lookUp(top, member, none, () -> live(top.origin(), read));
    }

    /** Returns null unless the request is for a cached page with an estimated own entry, which has its own deadline. */
    private @Nullable CompletableFuture<RankPage> estimatedPage(Subject top, PageRequest request) {
        String member = request.member();
        if (member == null || !(request instanceof PageRequest.Numbered numbered) || numbered.end() > topSize) {
            return null;
        }
        Estimates estimated = estimatesOf(top);
        return estimated == null
                ? null
                : estimated.page(numbered, member, snapshot -> liveWithDetails(top, request, snapshot));
    }

    private CompletableFuture<RankPage> read(Subject top, PageRequest request) {
        if (request instanceof PageRequest.Numbered numbered && numbered.member() != null) {
            return withOwnEntry(top, numbered, numbered.member());
        }
        if (request instanceof PageRequest.Numbered numbered && numbered.end() <= topSize) {
            return local.get(top, 1).thenApply(snapshot -> slice(top, snapshot, numbered));
        }
        if (request instanceof PageRequest.AtCursor atCursor) {
            return atCursor(top, atCursor);
        }
        if (request instanceof PageRequest.Around around) {
            return parts.absences().around(top, around.member(), () -> live(top, request));
        }
        return live(top, request);
    }

    private CompletableFuture<RankPage> withOwnEntry(Subject top, PageRequest.Numbered request, String member) {
        if (request.end() <= topSize) {
            CompletableFuture<Optional<RankEntry>> lookUp = parts.absences()
                    .lookUp(top, member, Optional.empty(), () -> live(top.origin(), reads -> reads.entry(member)));
            return local.get(top, 1)
                    .thenCompose(snapshot -> lookUp.thenCompose(own -> combine(top, snapshot, request, own)));
        }
        if (estimatesOf(top) == null) {
            return live(top, request);
        }
        PageRequest withoutMember = new PageRequest.Numbered(request.number(), request.size(), null);
        return live(top, withoutMember).thenCombine(entry(member), (page, own) -> {
            Stream<RankEntry> shown =
                    page.entries().stream().filter(entry -> entry.member().equals(member));
            return ServedPage.of(page).withOwn(shown.findAny().or(() -> own));
        });
    }

    /** Reads the whole page live if the snapshot shows the member with an entry that is no longer true. */
    private CompletableFuture<RankPage> combine(
            Subject top, Snapshot snapshot, PageRequest.Numbered request, Optional<RankEntry> own) {
        Contents contents = snapshot.contents();
        boolean contradicts = snapshot.slice(request.offset(), request.size(), Freshness.FRESH).entries().stream()
                .anyMatch(shown -> shown.member().equals(request.member()) && !own.equals(Optional.of(shown)));
        if (contradicts) {
            return liveWithDetails(top, request, snapshot);
        }
        return completedFuture(ServedPage.of(slice(top, snapshot, request)).withOwn(own.map(contents::withDetails)));
    }

    /** Reads a page that the snapshot could have had, and adds the snapshot's details. */
    private CompletableFuture<RankPage> liveWithDetails(Subject top, PageRequest request, Snapshot snapshot) {
        return live(top, request).thenApply(page -> ServedPage.of(page).withDetails(snapshot.contents()));
    }

    private CompletableFuture<RankPage> atCursor(Subject top, PageRequest.AtCursor request) {
        Snapshot last = local.last(top);
        Excerpt known = last == null ? top.origin().empty() : last.contents().ranks();
        Excerpt.Range inKnown = known.rangeAt(request.cursor(), request.size());
        if (inKnown == null || request.size() > topSize) {
            return live(top, request);
        }
        return local.get(top, 1).thenCompose(snapshot -> {
            Excerpt ranks = snapshot.contents().ranks();
            Excerpt.Range range = ranks.equals(known) ? inKnown : ranks.rangeAt(request.cursor(), request.size());
            Freshness freshness = local.served(top, snapshot);
            return range == null
                    ? live(top, request)
                    : completedFuture(snapshot.slice(range.from(), range.size(), freshness));
        });
    }

    private RankPage slice(Subject top, Snapshot snapshot, PageRequest.Numbered request) {
        return snapshot.slice(request.offset(), request.size(), local.served(top, snapshot));
    }

    private CompletableFuture<RankPage> recover(Subject top, PageRequest request, boolean sheds, Throwable failure) {
        if (!Breaker.isOutage(failure)) {
            return failedFuture(failure);
        }
        Snapshot last = local.last(top);
        if (last != null && sheds) {
            return completedFuture(shedding.page(top, last, request));
        }
        if (last != null) {
            ServedPage page = last.answer(request, Freshness.STALE);
            if (!page.entries().isEmpty() || last.contents().isWhole()) {
                return completedFuture(page.as(local.served(top, last))
                        .lacking(Degradation.OWN_ENTRY_DROPPED, request.member() != null));
            }
        }
        return parts.fallbacks().page(top, request, fallback, failure);
    }

    private CompletableFuture<RankPage> live(Subject top, PageRequest request) {
        return parts.breaker(top.origin())
                .call(() -> top.origin().reads().page(request))
                .thenApply(page -> {
                    parts.absences().sawRanked(top, page.entries());
                    return page;
                });
    }

    private <T> CompletableFuture<T> live(Origin origin, Function<ReadEngine, CompletableFuture<T>> read) {
        Breaker breaker = parts.breaker(origin);
        if (breaker.isOpen()) {
            origin.checkArguments(read);
        }
        return breaker.call(() -> read.apply(origin.reads()));
    }

    private CompletableFuture<RankPage> withDetails(Subject top, RankPage page) {
        IntFunction<List<String>> best = most ->
                page.entries().stream().limit(most).map(RankEntry::member).toList();
        return local.details().of(top, best, local.last(top)).thenApply(found -> {
            List<RankEntry> entries = page.entries().stream()
                    .map(entry -> DetailedEntry.of(entry, found.getOrDefault(entry.member(), Map.of())))
                    .toList();
            return new ServedPage(page, entries, page.total(), page.ownEntry(), page.freshness(), page.degradations());
        });
    }
}
