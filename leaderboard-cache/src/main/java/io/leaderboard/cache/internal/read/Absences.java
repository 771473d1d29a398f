package io.leaderboard.cache.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.cache.internal.Count;
import io.leaderboard.cache.internal.Counters;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.cache.internal.snapshot.Changes;
import io.leaderboard.cache.internal.snapshot.LocalSnapshots;
import io.leaderboard.cache.internal.snapshot.ServedPage;
import io.leaderboard.cache.internal.snapshot.Snapshot;
import io.leaderboard.cache.internal.snapshot.Subject;
import io.leaderboard.internal.value.Limits;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Remembers for a moment that members are not ranked, so that asking again and again costs the store nothing. */
final class Absences {
    private static final int MAX_MEMBERS = 50_000;

    private record Key(String snapshot, String member) {}

    /** If the empty page around the member was read, {@code around} keeps it for its total and its time. */
    record Absence(long stamp, long until, @Nullable RankPage around) {}

    private final long ttl;
    private final Timeline time;
    private final Counters counters;
    private final Changes changes;
    private final LocalSnapshots local;
    private final Cache<Key, Absence> absent = Caffeine.newBuilder()
            .maximumSize(MAX_MEMBERS)
            .executor(Runnable::run)
            .build();

    Absences(long ttl, Timeline time, Counters counters, Changes changes, LocalSnapshots local) {
        this.ttl = ttl;
        this.time = time;
        this.counters = counters;
        this.changes = changes;
        this.local = local;
    }

    /** Looks a member up, unless that is known to give {@code none}. */
    <T> CompletableFuture<T> lookUp(Subject subject, String member, T none, Supplier<CompletableFuture<T>> read) {
        if (isKnown(subject, Limits.checkText("a member id", member))) {
            return completedFuture(none);
        }
        Absence absence = fromNow();
        return read.get().thenApply(found -> {
            if (found.equals(none)) {
                remember(subject, member, absence);
            }
            return found;
        });
    }

    /** Returns whether the member is known not to be ranked, and counts that as a hit. */
    boolean isKnown(Subject subject, String member) {
        boolean known = known(subject, member) != null;
        if (known) {
            counters.add(Count.ABSENT_HITS);
        }
        return known;
    }

    /** Reads the page around a member, unless that is known to be empty. */
    CompletableFuture<RankPage> around(Subject subject, String member, Supplier<CompletableFuture<RankPage>> read) {
        Absence known = known(subject, Limits.checkText("a member id", member));
        if (known != null && known.around() != null) {
            counters.add(Count.ABSENT_HITS);
            return completedFuture(known.around());
        }
        Absence absence = fromNow();
        return read.get().thenApply(page -> {
            if (page.entries().isEmpty() && page.degradations().isEmpty() && page.freshness() == Freshness.LIVE) {
                RankPage empty = ServedPage.of(page).as(Freshness.FRESH);
                remember(subject, member, new Absence(absence.stamp(), absence.until(), empty));
            }
            return page;
        });
    }

    /** Must be called before the read, so that a write during the read still outdates the absences that it finds. */
    Absence fromNow() {
        return new Absence(time.stamp(), time.now() + ttl, null);
    }

    void remember(Subject subject, String member, Absence absence) {
        absent.put(new Key(subject.name(), member), absence);
        sawUnranked(subject, List.of(member));
    }

    /** Notes that a live read has shown these entries. */
    void sawRanked(Subject subject, List<RankEntry> entries) {
        long stamp = time.stamp();
        entries.forEach(entry -> changes.sawRanked(subject, entry.member(), stamp));
    }

    /** Notes that a live read has not found these members, so that no page goes on showing them. */
    void sawUnranked(Subject subject, Collection<String> members) {
        Snapshot held = local.last(subject);
        if (held != null) {
            members.stream()
                    .filter(member -> held.contents().find(member).isPresent())
                    .forEach(member -> changes.exclude(subject.origin().periodTopic(), member));
        }
    }

    private @Nullable Absence known(Subject subject, String member) {
        Absence absence = absent.getIfPresent(new Key(subject.name(), member));
        return absence != null
                        && time.now() < absence.until()
                        && absence.stamp() > Math.max(changes.lastWrite(subject, member), changes.lastDoubt(subject))
                ? absence
                : null;
    }
}
