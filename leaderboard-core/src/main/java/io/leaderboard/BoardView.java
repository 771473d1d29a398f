package io.leaderboard;

import io.leaderboard.archive.History;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A board as one of its {@link Reset}s sees it. Each read goes to the period that is current on the board's clock. */
public interface BoardView extends Ranking {
    /** Returns the rule that divides this view into periods. */
    Reset reset();

    /** Returns the period that is current now. It stays that period when the view moves on. No I/O. */
    BoardPeriod currentPeriod();

    /**
     * Returns the period that holds a time, which is empty if nobody scored in it or it has been purged and no archive has it. Between seasons
     * that is an empty period with the id {@code off-season}. No I/O.
     *
     * @throws IllegalArgumentException for a time outside the years 1678 to 2261, or outside a rolling window
     */
    BoardPeriod periodAt(Instant time);

    /** Returns the periods that have been written to and are in the store or an archive, oldest first. */
    List<BoardPeriod> periods();

    /** Returns the queries over many of this view's periods. No I/O. */
    History history();

    /** Returns when the next period starts, the season ends or the window moves on; empty if never. No I/O. */
    Optional<Instant> nextReset();
}
