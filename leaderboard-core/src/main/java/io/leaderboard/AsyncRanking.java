package io.leaderboard;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletionStage;

/**
 * The reads of a {@link Ranking}, without blocking. A bad argument is thrown by the call; a failure completes the
 * stage. Stages complete on the board's {@link LeaderboardBuilder#executor executor}, never on an I/O thread.
 */
public interface AsyncRanking {
    /** See {@link Ranking#top}. */
    CompletionStage<RankPage> top(int count);

    /** See {@link Ranking#page(int, int)}. */
    CompletionStage<RankPage> page(int number, int size);

    /** See {@link Ranking#page(int, int, String)}. */
    CompletionStage<RankPage> page(int number, int size, String member);

    /** See {@link Ranking#page(Cursor, int)}. Following {@link RankPage#next()} walks the whole ranking. */
    CompletionStage<RankPage> page(Cursor cursor, int size);

    /** See {@link Ranking#entry}. */
    CompletionStage<Optional<RankEntry>> entry(String member);

    /** See {@link Ranking#entries}. */
    CompletionStage<List<RankEntry>> entries(Collection<String> members);

    /** See {@link Ranking#around}. */
    CompletionStage<RankPage> around(String member, int above, int below);

    /** See {@link Ranking#among}. */
    CompletionStage<Ranking> among(Collection<String> members);

    /** See {@link Ranking#rangeByScore(BigDecimal, BigDecimal, int)}. */
    CompletionStage<RankPage> rangeByScore(BigDecimal min, BigDecimal max, int limit);

    /** See {@link Ranking#rangeByScore(long, long, int)}. */
    default CompletionStage<RankPage> rangeByScore(long min, long max, int limit) {
        return rangeByScore(BigDecimal.valueOf(min), BigDecimal.valueOf(max), limit);
    }

    /** See {@link Ranking#countByScore(BigDecimal, BigDecimal)}. */
    CompletionStage<Long> countByScore(BigDecimal min, BigDecimal max);

    /** See {@link Ranking#countByScore(long, long)}. */
    default CompletionStage<Long> countByScore(long min, long max) {
        return countByScore(BigDecimal.valueOf(min), BigDecimal.valueOf(max));
    }

    /** See {@link Ranking#percentile}. */
    CompletionStage<OptionalDouble> percentile(String member);

    /** See {@link Ranking#size}. */
    CompletionStage<Long> size();
}
