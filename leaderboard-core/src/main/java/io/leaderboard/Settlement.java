package io.leaderboard;

import java.util.Optional;
import java.util.stream.Stream;

/** A closed period, as it is given to a {@link Handler}. Use it only during that call. */
public interface Settlement {
    /**
     * Acts on final standings, such as by paying rewards. It is given the periods of each view oldest first, on one
     * instance at a time, and the same period again until it returns normally. Periods that nobody wrote to are skipped.
     */
    @FunctionalInterface
    interface Handler {
        /** Settles one period. After a crash it can be called again even though it had finished; see {@link #key()}. */
        void settle(Settlement settlement) throws Exception;
    }

    /**
     * Returns a key that is the same on every attempt and every instance, such as {@code steps//day:2024-12-31/rewards}:
     * board, partition, period and handler. Record it with the member's id under a unique constraint, and a reward is paid
     * once.
     * A board or partition that is deleted and used again gets other keys.
     */
    String key();

    /** Returns the partition's name, if the period is a partition's. */
    Optional<String> partition();

    /** Returns the period, whose reads no longer change. */
    BoardPeriod period();

    /**
     * Returns the final standings after the last {@link #checkpoint}, best first, in constant memory. {@code limit} and
     * {@code skip} count from the top on every attempt, so call them before {@code map} or {@code sorted}.
     */
    Stream<RankEntry> standings();

    /**
     * Stores that everything up to and including this entry is done, so that another attempt goes on after it. A few round trips.
     *
     * @throws LeaderboardException if another instance has taken over; let it end the handler
     */
    void checkpoint(RankEntry entry);
}
