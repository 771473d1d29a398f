package io.leaderboard.internal.engine.read;

import io.leaderboard.Cursor;
import io.leaderboard.Freshness;
import io.leaderboard.LeaderboardException;
import io.leaderboard.RankEntry;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.time.Instant;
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

/** Checks the arguments of each read and passes it to a runner. Its futures may complete on an I/O thread. */
public final class Reads implements ReadEngine {
    /** Chooses the ranking that a read goes to, which can depend on the time. */
    public interface Runner {
        <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read);

        /** Returns a runner that stays on the current ranking, for a series of reads. */
        default Runner pinned() {
            return this;
        }

        /** Returns a runner that does not wait long for a rolling window to move on, and whose pages then are stale. */
        default Runner hurried() {
            return this;
        }
    }

    public static final int STREAM_PAGE = 1_000;

    private final Format format;
    private final Runner runner;

    public Reads(Format format, Runner runner) {
        this.format = format;
        this.runner = runner;
    }

    /** Returns the reads of positions that were fetched once. */
    public static Reads fixed(Format format, List<Position> sorted, Instant asOf, Freshness freshness) {
        return new FixedSource(format, sorted).reads(asOf, freshness);
    }

    /** Returns reads that check their arguments and then fail. */
    public static Reads failing(Format format, Throwable failure) {
        return new Reads(format, new Runner() {
            @Override
            public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
                return CompletableFuture.failedFuture(failure);
            }
        });
    }

    @Override
    public Reads pinned() {
        Runner pinned = runner.pinned();
        return new Reads(format, new Runner() {
            @Override
            public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
                return pinned.run(current(read));
            }
        });
    }

    /** See {@link Runner#hurried}. */
    public Reads hurried() {
        return new Reads(format, runner.hurried());
    }

    @Override
    public CompletableFuture<Page> page(PageRequest request) {
        return request.readFrom(this);
    }

    @Override
    public <T> CompletableFuture<T> value(Function<Reads, CompletableFuture<T>> read) {
        return read.apply(this);
    }

    public CompletableFuture<Page> top(int count) {
        Limits.checkRange("count", count, 1, Limits.MAX_PAGE);
        return runner.run(reader -> reader.page(0, count));
    }

    public CompletableFuture<Page> page(int number, int size) {
        long offset = offset(number, size);
        return runner.run(reader -> reader.page(offset, size));
    }

    public CompletableFuture<Page> page(int number, int size, String member) {
        long offset = offset(number, size);
        byte[] id = Limits.memberBytes(member);
        return runner.run(reader -> reader.page(offset, size, id));
    }

    public CompletableFuture<Page> page(Cursor cursor, int size) {
        Limits.checkRange("the page size", size, 1, Limits.MAX_PAGE);
        Bookmark bookmark = Bookmark.of(cursor, format);
        return runner.run(reader -> reader.page(bookmark, size));
    }

    @Override
    public CompletableFuture<Optional<RankEntry>> entry(String member) {
        byte[] id = Limits.memberBytes(member);
        return runner.run(current(reader -> reader.entry(id)));
    }

    @Override
    public CompletableFuture<List<RankEntry>> entries(Collection<String> members) {
        List<byte[]> ids = distinctIds(members, Limits.MAX_PAGE);
        return runner.run(current(reader -> reader.entries(ids)));
    }

    public CompletableFuture<Page> around(String member, int above, int below) {
        Limits.checkRange("above", above, 0, Limits.MAX_PAGE - 1);
        Limits.checkRange("below", below, 0, Limits.MAX_PAGE - 1);
        Limits.checkRange("above + below + 1", above + below + 1, 1, Limits.MAX_PAGE);
        byte[] id = Limits.memberBytes(member);
        return runner.run(reader -> reader.around(id, above, below));
    }

    public CompletableFuture<Reads> among(Collection<String> members) {
        List<byte[]> ids = distinctIds(members, Limits.MAX_AMONG);
        return runner.run(current(reader -> reader.among(ids)
                .thenApply(sorted -> fixed(reader.format(), sorted, reader.asOf(), reader.freshness()))));
    }

    public CompletableFuture<Page> rangeByScore(BigDecimal min, BigDecimal max, int limit) {
        Limits.checkRange("limit", limit, 1, Limits.MAX_PAGE);
        ScoreRange range = ScoreRange.of(min, max, format.decimals());
        return runner.run(reader -> reader.range(range, limit));
    }

    public CompletableFuture<Long> countByScore(BigDecimal min, BigDecimal max) {
        ScoreRange range = ScoreRange.of(min, max, format.decimals());
        return runner.run(current(reader -> reader.count(range)));
    }

    @Override
    public CompletableFuture<OptionalDouble> percentile(String member) {
        byte[] id = Limits.memberBytes(member);
        return runner.run(current(reader -> reader.percentile(id)));
    }

    public CompletableFuture<Long> size() {
        return runner.run(current(Reader::size));
    }

    /**
     * Returns the positions of those members that are ranked, in the members' order. They must all be on this one of so many shards,
     * which the board may have split since. On a board with a cap, a member may be past it.
     */
    public CompletableFuture<List<Position>> lookUp(int shard, int shards, List<byte[]> members) {
        return runner.run(reader ->
                reader.source().shards() == shards ? reader.lookUp(shard, members) : reader.lookUpInOrder(members));
    }

    /** Reads landmarks for a margin of this share of a rank. The executor merges them. */
    public CompletableFuture<Landmarks> landmarks(double share, Executor executor) {
        return runner.run(reader -> new LandmarkReader(reader.source(), format, share).read(executor));
    }

    /** Runs a read of several steps against one ranking. */
    public <T> CompletableFuture<T> run(Function<Reader, CompletableFuture<T>> read) {
        return runner.run(read);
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
