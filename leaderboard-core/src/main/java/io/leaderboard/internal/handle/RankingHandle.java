package io.leaderboard.internal.handle;

import io.leaderboard.AsyncRanking;
import io.leaderboard.Cursor;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.internal.Paged;
import io.leaderboard.internal.board.Calls;
import io.leaderboard.internal.read.Reads;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The blocking reads. */
public class RankingHandle implements Ranking {

    private final Reads reads;
    private final Calls calls;

    public RankingHandle(Reads reads, Calls calls) {
        this.reads = reads;
        this.calls = calls;
    }

    public final Reads reads() {
        return reads;
    }

    public final Calls calls() {
        return calls;
    }

    @Override
    public RankPage top(int count) {
        return calls.await("top", false, () -> reads.top(count));
    }

    @Override
    public RankPage page(int number, int size) {
        return calls.await("page", false, () -> reads.page(number, size));
    }

    @Override
    public RankPage page(int number, int size, String member) {
        return calls.await("page", false, () -> reads.page(number, size, member));
    }

    @Override
    public RankPage page(Cursor cursor, int size) {
        return calls.await("page", false, () -> reads.page(cursor, size));
    }

    @Override
    public Optional<RankEntry> entry(String member) {
        return calls.await("entry", false, () -> reads.entry(member));
    }

    @Override
    public List<RankEntry> entries(Collection<String> members) {
        return calls.await("entries", false, () -> reads.entries(members));
    }

    @Override
    public RankPage around(String member, int above, int below) {
        return calls.await("around", false, () -> reads.around(member, above, below));
    }

    @Override
    public Ranking among(Collection<String> members) {
        return new RankingHandle(calls.await("among", false, () -> reads.among(members)), calls);
    }

    @Override
    public RankPage rangeByScore(BigDecimal min, BigDecimal max, int limit) {
        return calls.await("rangeByScore", false, () -> reads.rangeByScore(min, max, limit));
    }

    @Override
    public long countByScore(BigDecimal min, BigDecimal max) {
        return calls.await("countByScore", false, () -> reads.countByScore(min, max));
    }

    @Override
    public OptionalDouble percentile(String member) {
        return calls.await("percentile", false, () -> reads.percentile(member));
    }

    @Override
    public long size() {
        return calls.await("size", false, reads::size);
    }

    @Override
    public Stream<RankEntry> stream() {
        Reads pinned = reads.pinned();
        return Paged.stream(
                (RankPage previous) -> previous == null
                        ? Optional.of(calls.await("stream", false, () -> pinned.top(Reads.STREAM_PAGE)))
                        : previous.next()
                                .map(cursor ->
                                        calls.await("stream", false, () -> pinned.page(cursor, Reads.STREAM_PAGE))),
                RankPage::entries);
    }

    @Override
    public AsyncRanking async() {
        return new AsyncRankingHandle(reads, calls);
    }
}
