package io.leaderboard.testkit.contract;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankStyle;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.testkit.BoardShape;
import io.leaderboard.testkit.ModelBoard;
import io.leaderboard.testkit.ReadCheck;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Boards of thousands, shaped so that a guess of offset ÷ shards is far off. */
abstract class DeepPageContract extends Topic {
    private final int members;

    DeepPageContract(StoreContract contract) {
        super(contract);
        members = contract.deepBoardSize();
    }

    @Test
    void evenlySpreadMembers() {
        for (int shards : List.of(1, 7, 64)) {
            Random random = new Random(shards);
            BoardShape shape = shape(shards, shards == 1 ? RankStyle.DENSE : RankStyle.ORDINAL);
            check(shape, ids().map(id -> event(id, random.nextInt(-800, 800), random.nextInt(1_000))));
        }
    }

    @Test
    void hugeTiesThatOnlyTheIdBreaks() {
        for (int shards : List.of(1, 7, 64)) {
            Random random = new Random(shards);
            BoardShape shape = shape(shards, shards == 7 ? RankStyle.ORDINAL : RankStyle.COMPETITION);
            check(shape, ids().map(id -> event(id, random.nextInt(20) == 0 ? random.nextInt(3) : 1, 0)));
        }
    }

    @Test
    void nearlyEveryoneOnTwoShards() {
        for (int shards : List.of(7, 64)) {
            Random random = new Random(shards);
            BoardShape shape = shape(shards, RankStyle.COMPETITION);
            check(
                    shape,
                    ids().filter(id -> shape.shardOf(id) < 2 || random.nextInt(2_000) == 0)
                            .map(id -> event(id, random.nextInt(200), random.nextInt(3))));
        }
    }

    @Test
    void eachShardHoldsItsOwnBandOfScores() {
        for (int shards : List.of(7, 64)) {
            Random random = new Random(shards);
            BoardShape shape = shape(shards, RankStyle.ORDINAL);
            check(shape, ids().map(id -> event(id, shape.shardOf(id) * 10L + random.nextInt(10), random.nextInt(50))));
        }
    }

    private BoardShape shape(int shards, RankStyle style) {
        SortOrder order = shards == 7 ? SortOrder.LOWEST_FIRST : SortOrder.HIGHEST_FIRST;
        return new BoardShape(encoding(), Aggregation.SUM, List.of(order), style, 0, shards, 0);
    }

    private static Stream<String> ids() {
        return Stream.iterate(0, i -> i + 1).map(i -> "m" + i);
    }

    private void check(BoardShape shape, Stream<Submission> source) {
        List<Submission> events = source.limit(members).toList();
        Leaderboard board = build(shape.applyTo(define()));
        ModelBoard model = new ModelBoard(shape);
        board.submitAll(events);
        events.forEach(event -> model.submit(event, NOW));

        ReadCheck check = new ReadCheck(board, model.rows(), shape.rankStyle(), new Random(shape.shards()));
        check.run(2);
        check.page(members / 2, 1);
        check.page(members, 1);
        check.page(members / 7 + 1, 7);
        check.page(members / 10 + 1, 10);
        check.page(31, 25);
        check.page(3, 1_000);
    }
}
