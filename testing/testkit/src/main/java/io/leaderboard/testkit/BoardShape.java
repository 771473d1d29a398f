package io.leaderboard.testkit;

import io.leaderboard.Aggregation;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.RankStyle;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.ShardRouter;
import io.leaderboard.SortOrder;
import java.util.List;

/**
 * The settings that a board and its model share.
 *
 * @param keepBest the size cap, or 0 for none
 * @param exactTop how many members are kept in order, or 0 for all
 */
public record BoardShape(
        ScoreEncoding encoding,
        Aggregation aggregation,
        List<SortOrder> order,
        RankStyle rankStyle,
        int decimals,
        int shards,
        int keepBest,
        int exactTop) {
    public BoardShape(
            ScoreEncoding encoding,
            Aggregation aggregation,
            List<SortOrder> order,
            RankStyle rankStyle,
            int decimals,
            int shards,
            int keepBest) {
        this(encoding, aggregation, order, rankStyle, decimals, shards, keepBest, 0);
    }

    /** Returns the shape of a board that keeps all its members, in order. */
    public static BoardShape plain(ScoreEncoding encoding, RankStyle rankStyle, int shards) {
        return new BoardShape(encoding, Aggregation.SUM, List.of(SortOrder.HIGHEST_FIRST), rankStyle, 0, shards, 0);
    }

    public BoardShape withExactTop(int members) {
        return new BoardShape(encoding, aggregation, order, rankStyle, decimals, shards, 0, members);
    }

    public LeaderboardBuilder applyTo(LeaderboardBuilder builder) {
        builder.encoding(encoding)
                .aggregation(aggregation)
                .order(order.toArray(SortOrder[]::new))
                .rankStyle(rankStyle)
                .decimals(decimals)
                .shards(shards);
        if (exactTop > 0) {
            builder.exactTop(exactTop);
        }
        return keepBest == 0 ? builder : builder.keepBest(keepBest);
    }

    /** Returns the shard that holds a member. */
    public int shardOf(String member) {
        return ShardRouter.of(shards).shardOf(member);
    }
}
