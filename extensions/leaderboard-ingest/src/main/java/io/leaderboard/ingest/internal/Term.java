package io.leaderboard.ingest.internal;

import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Points;
import io.leaderboard.ingest.Rule;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a line of rules gives for one type of action. */
record Term(Head head, BigDecimal factor) implements Rule {
    /** The left side of the line. */
    record Head(String board, @Nullable Partitioning partitioning, boolean forActor) {}

    @Override
    public List<Points> score(Action action) {
        Points points = Points.on(head.board(), action.amount().multiply(factor));
        Partitioning partitioning = head.partitioning();
        if (partitioning != null) {
            points = points.in(partitioning.partitionOf(action));
        }
        return List.of(head.forActor() ? points.to(action.actor()) : points);
    }
}
