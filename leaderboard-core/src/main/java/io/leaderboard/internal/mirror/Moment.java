package io.leaderboard.internal.mirror;

import java.time.Instant;

/**
 * When a round of calls began. What those calls bring is at least as new.
 *
 * @param nanos the mirror's ticker
 * @param time the board's clock
 * @param demand the number of the last {@link Demand} that had been made
 * @param oldestStep the first step of a rolling window, or else 0
 */
record Moment(long nanos, Instant time, long demand, long oldestStep) {
    Moment earlier(Moment other) {
        return new Moment(
                nanos - other.nanos < 0 ? nanos : other.nanos,
                time.isBefore(other.time) ? time : other.time,
                Math.min(demand, other.demand),
                Math.min(oldestStep, other.oldestStep));
    }
}
