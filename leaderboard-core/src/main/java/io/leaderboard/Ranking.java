package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The reads of a leaderboard. Thread-safe.
 *
 * <p>Ranks count from 1 over the whole ranking, whatever the number of shards. They are exact on a quiet board, and
 * otherwise off by at most the writes that ran during the read. An unknown member or a page past the end gives an empty
 * result. A page holds 1 to 10,000 entries.
 *
 * <p>Ranks are estimated only where you ask for it, and then have a {@link RankEntry#rankMargin() margin}. See {@link
 * LeaderboardBuilder#exactTop} for the reads that reach past the members that such a board keeps in order.
 *
 * <p>A bad argument is an {@link IllegalArgumentException} and a failure a {@link LeaderboardException}. Every read is
 * safe to retry.
 */
public interface Ranking {
    /** Returns the best {@code count} entries. */
    RankPage top(int count);

    /** Returns a numbered page, counted from 1. A deep page does not transfer the entries before it. */
    RankPage page(int number, int size);

    /**
     * Returns a numbered page together with one member's {@link RankPage#ownEntry() own entry}. If the member is on the
     * page, the two agree.
     */
    RankPage page(int number, int size, String member);

    /**
     * Returns up to {@code size} entries beyond a cursor, best first in either direction.
     *
     * @throws IllegalArgumentException if the cursor is damaged or from a board with other columns or another encoding
     */
    RankPage page(Cursor cursor, int size);

    /** Returns a member's entry. One round trip on one shard, two on several. */
    Optional<RankEntry> entry(String member);

    /** Returns the entries of up to 10,000 members with their ranks here, best first, without unknown or repeated ones. */
    List<RankEntry> entries(Collection<String> members);

    /**
     * Returns a member with its neighbours, or an empty page if the member is not ranked. At either end of the ranking
     * the window slides to keep its size.
     */
    RankPage around(String member, int above, int below);

    /**
     * Returns the ranking among up to 100,000 members, such as a user's friends, without unknown or repeated ones. It
     * is fetched once: reading it does not call the store, and shows no later write.
     */
    Ranking among(Collection<String> members);

    /**
     * Returns the best {@code limit} entries whose first column is from {@code min} to {@code max}, inclusive. Ranks and
     * the total are those of the whole ranking; the page's cursors stay inside the range.
     */
    RankPage rangeByScore(BigDecimal min, BigDecimal max, int limit);

    /** As {@link #rangeByScore(BigDecimal, BigDecimal, int)}, with whole numbers. */
    default RankPage rangeByScore(long min, long max, int limit) {
        return rangeByScore(BigDecimal.valueOf(min), BigDecimal.valueOf(max), limit);
    }

    /** Returns how many members have a first column from {@code min} to {@code max}, inclusive. */
    long countByScore(BigDecimal min, BigDecimal max);

    /** As {@link #countByScore(BigDecimal, BigDecimal)}, with whole numbers. */
    default long countByScore(long min, long max) {
        return countByScore(BigDecimal.valueOf(min), BigDecimal.valueOf(max));
    }

    /** Returns 100 × the members with a strictly worse score ÷ the size: "you beat 87% of players". It is an estimate wherever ranks are. */
    OptionalDouble percentile(String member);

    /** Returns the number of members. */
    long size();

    /**
     * Returns every entry, best first, fetched a page at a time in constant memory. It is not a snapshot: a member whose
     * score changes meanwhile can be missed or seen twice. It stays with the period in which it was made, and fails if the
     * ranking is {@link Leaderboard#replaceWith replaced} meanwhile. It needs no closing.
     */
    Stream<RankEntry> stream();

    /** Returns the same reads without blocking. */
    AsyncRanking async();

    // Jackson 3 would write an empty object without a word.
    @JsonValue
    private Object json() {
        throw new UnsupportedOperationException("a Ranking has no JSON form; return one of its pages, such as top(10)");
    }
}
