package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.PaidPeriods;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.roster.TeamBoards;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds, over one run of housekeeping, the time up to which each of this handle's handlers is owed nothing. */
final class PaidTally {
    private final Board board;
    private final Map<String, Instant> paidUntil = new HashMap<>();
    private final long beganMillis;
    private long uncounted;

    PaidTally(Board board) {
        this.board = board;
        beganMillis = board.losses().serverMillis();
        Duration grace = Objects.requireNonNullElse(board.maintenance().grace(), Duration.ZERO);
        Instant lapsedBy = Futures.await(
                        board.horizon().limit(board.clockCheck().reached()))
                .minus(grace);
        // A period of teams may have no table yet, however long ago it has ended.
        Instant closedBy = TeamBoards.membersOf(board)
                .map(members -> new TeamPeriods(members).workedOutBy(board, grace))
                .filter(lapsedBy::isAfter)
                .orElse(lapsedBy);
        board.maintenance().handlers().keySet().forEach(name -> paidUntil.put(Names.escape(name), closedBy));
    }

    /** Announces a shard set. Unless its plan is counted too, nothing is recorded. */
    void expect() {
        uncounted++;
    }

    void count(MaintenancePlan plan) {
        uncounted--;
        paidUntil.replaceAll((handler, until) -> plan.pending(handler)
                .map(period -> period.span().end().minusMillis(1))
                .reduce(until, (one, other) -> Collections.min(List.of(one, other))));
    }

    /** Records the end of a period rather than the time itself, so that most runs write nothing. Blocks. */
    void record(PaidPeriods.Share share) {
        PaidPeriods paid = board.known().paidPeriods();
        Map<String, Instant> news = new HashMap<>();
        paidUntil.forEach((handler, until) -> lastEndBy(until)
                .filter(end -> paid.isBefore(handler, share, end))
                .ifPresent(end -> news.put(handler, end)));
        if (uncounted == 0 && !news.isEmpty() && wasWhole()) {
            Futures.awaitWrite(
                    Futures.forAll(news.entrySet(), end -> paid.advance(end.getKey(), share, end.getValue())));
        }
    }

    /** A board that lost its data during the run looks as if nothing were owed. */
    private boolean wasWhole() {
        Futures.await(ShardSet.root(board).loadLosses());
        return board.losses().describe().isEmpty()
                && !Futures.await(board.losses().isExcused(beganMillis));
    }

    private Optional<Instant> lastEndBy(Instant time) {
        return board.views().stream()
                .filter(view -> !view.rolls())
                .map(view -> view.at(time).span())
                .filter(Span::begins)
                .map(Span::start)
                .max(Comparator.naturalOrder());
    }
}
