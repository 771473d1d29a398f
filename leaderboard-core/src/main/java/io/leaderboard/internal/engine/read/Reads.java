package io.leaderboard.internal.engine.read;

import io.leaderboard.LeaderboardException;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reads of one ranking, with their arguments checked. A subclass says where the ranking is. Futures may complete on an I/O thread.
 */
public abstract class Reads implements ReadEngine {
    public static final int STREAM_PAGE = 1_000;

    final Format format;

    protected Reads(Format format) {
        this.format = format;
    }

    /** Returns reads that check their arguments and then fail. */
    public static Reads failing(Format format, Throwable failure) {
        return new Reads(format) {
            @Override
            public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
                return CompletableFuture.failedFuture(failure);
            }
        };
    }

    /** Runs a read against the ranking, which can depend on the time. */
    public abstract <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read);

    /** Returns reads that stay on the current ranking. Unlike those of {@link #pinned}, their pages may be stale. */
    public Reads onCurrentRanking() {
        return this;
    }

    /** Returns reads that do not wait long for a rolling window to move on, and whose pages then are stale. */
    public Reads hurried() {
        return this;
    }

    @Override
    public Reads pinned() {
        Reads pinned = onCurrentRanking();
        return new Reads(format) {
            @Override
            public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
                return pinned.run(current(read));
            }
        };
    }

    @Override
    public CompletableFuture<Page> page(PageRequest request) {
        return run(request.checked(format));
    }

    @Override
    public <T> CompletableFuture<T> value(Function<ReadEngine, CompletableFuture<T>> read) {
        return read.apply(this);
    }

    public CompletableFuture<Page> top(int count) {
        Limits.checkRange("count", count, 1, Limits.MAX_PAGE);
        return run(reader -> reader.page(0, count));
    }

    /**
     * Streams a whole ranking, a page at a time.
     *
     * @param read waits for a page of {@link #pinned} reads
     */
    public static Stream<RankEntry> stream(Function<PageRequest, RankPage> read, UnaryOperator<List<RankEntry>> shown) {
        return Paged.stream(
                (RankPage before) -> before == null
                        ? Optional.of(read.apply(new PageRequest.Numbered(1, STREAM_PAGE, null)))
                        : Page.nextOfAll(before)
                                .map(cursor -> read.apply(new PageRequest.AtCursor(cursor, STREAM_PAGE))),
                page -> shown.apply(page.entries()));
    }

    @Override
    public CompletableFuture<Page> liveTop(int count) {
        return top(count);
    }

    @Override
    public CompletableFuture<Optional<RankEntry>> entry(String member) {
        byte[] id = Limits.memberBytes(member);
        return run(current(reader -> reader.entry(id)));
    }

    @Override
    public CompletableFuture<List<RankEntry>> entries(Collection<String> members) {
        List<byte[]> ids = distinctIds(members, Limits.MAX_PAGE);
        return run(current(reader -> reader.entries(ids)));
    }

    @Override
    public CompletableFuture<Reads> among(Collection<String> members) {
        List<byte[]> ids = distinctIds(members, Limits.MAX_AMONG);
        return run(current(reader -> reader.among(ids)
                .thenApply(
                        sorted -> new FixedSource(reader.format(), sorted).reads(reader.asOf(), reader.freshness()))));
    }

    @Override
    public CompletableFuture<Climb> climb(byte[] member, @Nullable Position previous, @Nullable Position reached) {
        return run(current(reader -> Climb.read(reader, member, previous, reached)));
    }

    @Override
    public CompletableFuture<Long> countByScore(BigDecimal min, BigDecimal max) {
        ScoreRange range = ScoreRange.of(min, max, format.decimals());
        return run(current(reader -> reader.count(range)));
    }

    @Override
    public CompletableFuture<OptionalDouble> percentile(String member) {
        byte[] id = Limits.memberBytes(member);
        return run(current(reader -> reader.percentile(id)));
    }

    @Override
    public CompletableFuture<Long> size() {
        return run(current(Reader::size));
    }

    /**
     * Returns the positions of those members that are ranked, in the members' order. They must all be on this one of so many shards,
     * which the board may have split since. On a board with a cap, a member may be past it.
     */
    CompletableFuture<List<Position>> lookUp(int shard, int shards, List<byte[]> members) {
        return run(reader ->
                reader.source().shards() == shards ? reader.lookUp(shard, members) : reader.lookUpInOrder(members));
    }

    /** Reads landmarks for a margin of this share of a rank. The executor merges them. */
    CompletableFuture<Landmarks> landmarks(double share, Executor executor) {
        return run(reader -> new LandmarkReader(reader.source(), format, share).read(executor));
    }

    /** Returns the index of a numbered page's first entry. */
    public static long offset(int number, int size) {
        Limits.checkRange("the page number", number, 1, Integer.MAX_VALUE);
        Limits.checkRange("the page size", size, 1, Limits.MAX_PAGE);
        return (number - 1L) * size;
    }

    /** Only a page can say that it is stale, so any other answer fails if a rolling window could not be moved on. */
    private static <T> Function<Reader, CompletableFuture<T>> current(Function<Reader, CompletableFuture<T>> read) {
        return reader -> read.apply(reader).thenApply(answer -> {
            if (reader.source().wasBehind()) {
                throw new LeaderboardException("the rolling window still holds expired steps, and this handle could not"
                        + " take them off, which needs a user that may write. Try again after the next housekeeping");
            }
            return answer;
        });
    }

    private static List<byte[]> distinctIds(Collection<String> members, int limit) {
        Limits.checkRange("the number of members", members.size(), 0, limit);
        Set<String> seen = new HashSet<>(2 * members.size());
        List<byte[]> ids = new ArrayList<>(members.size());
        for (String member : members) {
            if (seen.add(member)) {
                ids.add(Limits.memberBytes(member));
            }
        }
        return ids;
    }
}
