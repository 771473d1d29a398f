package io.leaderboard.internal.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.spi.SortedIndex;
import java.time.Instant;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.RandomAccess;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A ranking that was fetched once and is now read from memory. */
public final class FixedSource implements Source, SortedIndex {
    private final Format format;
    private final List<Position> sorted;
    // These are built on first use, because most callers read only the top. Two threads may build one twice,
    // harmlessly.
    private volatile @Nullable Map<String, Position> byMember;
    private volatile int @Nullable [] betterScores;

    public FixedSource(Format format, List<Position> sorted) {
        this.format = format;
        this.sorted = sorted;
    }

    @Override
    public long cap() {
        return Long.MAX_VALUE;
    }

    @Override
    public CompletableFuture<List<Slice>> read(int shard, List<Query> queries) {
        boolean dense = format.style() == RankStyle.DENSE;
        return completedFuture(queries.stream()
                .map(query -> answer(query, format.codec(), dense))
                .toList());
    }

    @Override
    public CompletableFuture<List<Position>> lookUp(int shard, List<byte[]> members) {
        return completedFuture(findAll(members));
    }

    @Override
    public int size() {
        return sorted.size();
    }

    @Override
    public @Nullable Position find(byte[] member) {
        return find(new String(member, UTF_8));
    }

    @Nullable
    Position find(String member) {
        Map<String, Position> index = byMember;
        if (index == null) {
            index = sorted.stream().collect(Collectors.toMap(format.codec()::member, position -> position));
            byMember = index;
        }
        return index.get(member);
    }

    @Override
    public int countAhead(Position position, boolean orEqual) {
        int found = Collections.binarySearch(sorted, position, format.codec());
        return found < 0 ? -found - 1 : orEqual ? found + 1 : found;
    }

    @Override
    public int countBetterScores(Position position) {
        int[] counts = betterScores;
        if (counts == null) {
            counts = new int[sorted.size()];
            for (int i = 1; i < counts.length; i++) {
                counts[i] =
                        counts[i - 1] + (format.codec().compareScores(sorted.get(i - 1), sorted.get(i)) == 0 ? 0 : 1);
            }
            betterScores = counts;
        }
        return counts[countAhead(position, false)];
    }

    @Override
    public List<Position> range(int from, int to) {
        return sorted.subList(from, to);
    }

    public Position last() {
        return sorted.get(sorted.size() - 1);
    }

    /** Returns the entry of one of these positions. */
    public RankEntry entry(Position position) {
        return new Entry(format, position, rankOf(position));
    }

    /** The position must be one of these, or tie with one on a board whose ranks are shared. */
    long rankOf(Position position) {
        Position start = format.startOfRank(position);
        return 1L + (format.style() == RankStyle.DENSE ? countBetterScores(start) : countAhead(start, false));
    }

    /** Returns the percentile among {@code total} members, or nothing if the position's tie may go on past these. */
    public OptionalDouble percentile(Position position, long total) {
        int notWorse = countAhead(format.endOfTie(position), false);
        return notWorse < size() || size() == total
                ? OptionalDouble.of(Standing.percentile(notWorse, total))
                : OptionalDouble.empty();
    }

    /** Returns these positions without one of them and with another. It copies nothing. */
    public FixedSource replacing(@Nullable Position removed, @Nullable Position added) {
        int gone = removed == null ? size() : countAhead(removed, false);
        int ahead = added == null ? size() : countAhead(added, false);
        int at = added == null || ahead <= gone ? ahead : ahead - 1;
        int size = size() + (added == null ? 0 : 1) - (removed == null ? 0 : 1);
        class Replaced extends AbstractList<Position> implements RandomAccess {
            @Override
            public Position get(int index) {
                if (added != null && index == at) {
                    return added;
                }
                int kept = index > at ? index - 1 : index;
                return sorted.get(kept >= gone ? kept + 1 : kept);
            }

            @Override
            public int size() {
                return size;
            }
        }
        return new FixedSource(format, new Replaced());
    }

    /** Returns all positions with their ranks. */
    public List<RankEntry> entries() {
        Run all = new Run(sorted, 0, 0, 0, sorted.size(), null);
        return Collections.unmodifiableList(all.entries(format, 0, sorted.size()));
    }

    public Reads reads(Instant asOf, Freshness freshness) {
        Reader reader = new Reader(this, format, asOf, freshness);
        return new Reads(format) {
            @Override
            public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
                return read.apply(reader);
            }
        };
    }
}
