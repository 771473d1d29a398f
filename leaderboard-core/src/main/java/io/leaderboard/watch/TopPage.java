package io.leaderboard.watch;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.internal.value.JsonShape;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One state of a watched top. Immutable. */
public final class TopPage {
    private final long sequence;
    private final List<RankEntry> entries;
    private final long total;
    private final Instant asOf;
    private final Freshness freshness;
    private final Set<Degradation> degradations;

    // Subscribers that keep up all need the same difference, and all new ones the same whole page.
    private @Nullable TopDifference step;
    private @Nullable TopDifference whole;

    private TopPage(
            long sequence,
            List<RankEntry> entries,
            long total,
            Instant asOf,
            Freshness freshness,
            Set<Degradation> degradations) {
        this.sequence = sequence;
        this.entries = List.copyOf(entries);
        this.total = total;
        this.asOf = asOf;
        this.freshness = freshness;
        this.degradations = degradations;
    }

    static TopPage after(@Nullable TopPage last, RankPage page) {
        long sequence = last == null ? 1 : last.sequence + 1;
        return new TopPage(sequence, page.entries(), page.total(), page.asOf(), page.freshness(), page.degradations());
    }

    static TopPage unavailable() {
        return new TopPage(1, List.of(), 0, Instant.EPOCH, Freshness.UNAVAILABLE, Set.of());
    }

    TopPage staleSince(Instant confirmed) {
        return new TopPage(sequence + 1, entries, total, confirmed, Freshness.STALE, degradations);
    }

    /** Returns the number of this state, counted from 1 by its watch. A subscriber that falls behind skips numbers. */
    public long sequence() {
        return sequence;
    }

    /** Returns the entries, best first. */
    public List<RankEntry> entries() {
        return entries;
    }

    /** Returns the number of members in the whole ranking. */
    public long total() {
        return total;
    }

    /** Returns when this state was first read or, if it is stale, when it was last known to hold. */
    public Instant asOf() {
        return asOf;
    }

    /** Returns {@code LIVE}; in an outage {@code STALE}, or {@code UNAVAILABLE} if nothing has been read yet. */
    public Freshness freshness() {
        return freshness;
    }

    /** Returns {@link Degradation#DEPTH_CAPPED} if the entries stop short at the edge of an exact top, and otherwise what {@link RankPage#degradations} does, such as {@link Degradation#DATA_LOST}; usually nothing. */
    public Set<Degradation> degradations() {
        return degradations;
    }

    boolean shows(RankPage page) {
        List<RankEntry> others = page.entries();
        return freshness == page.freshness()
                && degradations.equals(page.degradations())
                && total == page.total()
                && entries.size() == others.size()
                && IntStream.range(0, others.size()).allMatch(i -> Change.alike(entries.get(i), others.get(i)));
    }

    synchronized TopDifference since(@Nullable TopPage seen) {
        if (seen == null) {
            if (whole == null) {
                whole = new TopDifference(null, this);
            }
            return whole;
        }
        if (seen.sequence + 1 != sequence) {
            return new TopDifference(seen, this);
        }
        if (step == null) {
            step = new TopDifference(seen, this);
        }
        return step;
    }

    @Override
    public String toString() {
        return "TopPage[" + sequence + " " + freshness + " " + entries + " of " + total + "]";
    }

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("sequence", sequence())
                .with("entries", entries())
                .with("total", total())
                .with("asOf", asOf())
                .with("freshness", freshness())
                .with("degradations", degradations())
                .toMap();
    }
}
