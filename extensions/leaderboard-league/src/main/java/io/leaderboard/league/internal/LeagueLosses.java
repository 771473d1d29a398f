package io.leaderboard.league.internal;

import io.leaderboard.Leaderboard;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.LeagueBoard;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** A loss on either of a league's boards holds the whole league, because tiers decide who competes with whom. */
public final class LeagueLosses {
    private final SeatPlans seats;
    private final List<Leaderboard> handles;
    private final List<Board> boards;

    public LeagueLosses(SeatPlans seats, Leaderboard tiers) {
        this.seats = seats;
        handles = List.of(seats.scores(), tiers);
        boards = handles.stream()
                .map(handle -> BoardHandle.behind(handle).board())
                .toList();
    }

    /** Answers from what this instance knows, which is at most about a second old. */
    public boolean areKnown() {
        return boards.stream().anyMatch(board -> board.known().losses().affect(board.address()));
    }

    /** Returns whether a loss is known, but the league was still whole at this time. */
    public boolean cameAfter(Instant time) {
        return areKnown()
                && boards.stream()
                        .flatMap(board -> board.known().losses().of(board.address()).stream())
                        .noneMatch(loss -> loss.soundAt().isBefore(time));
    }

    /** Reads the records of losses first. */
    public boolean areRecorded() {
        Futures.await(Futures.forAll(boards, board -> board.known().losses().load()));
        return areKnown();
    }

    /** Asks the shards too, for a loss that nobody has noticed yet. */
    public boolean areFound() {
        Futures.await(Futures.forAll(boards, board -> ShardSet.root(board).loadLosses()));
        return areKnown();
    }

    /** Throws, with the way out, if there is a loss. */
    public void refuseIfFound() {
        boards.forEach(board -> new LeagueBoard(board).refuseIfLost());
    }

    public Stream<String> describe() {
        return boards.stream().flatMap(board -> board.known().losses().describe().stream());
    }

    /** Lets the league go on with the scores, tiers and seats that it has now. */
    public void accept() {
        new LeagueRules(seats).repair();
        handles.forEach(handle -> handle.housekeeping().forgetLostShards());
        seats.scores().periods().forEach(seats::acceptLoss);
    }
}
