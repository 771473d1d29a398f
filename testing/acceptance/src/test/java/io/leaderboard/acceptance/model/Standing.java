package io.leaderboard.acceptance.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.SortOrder;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What the model has of one member in one period.
 *
 * @param score with decay, its worth at {@link Timetable#START}
 * @param steps in a window, what the score is the sum of
 */
record Standing(
        String member,
        List<BigDecimal> score,
        Instant time,
        boolean onlyZeros,
        String metadata,
        Map<Long, Standing> steps) {

    static Comparator<Standing> order(Settings settings) {
        return order(settings, settings.isPacked());
    }

    static Comparator<Standing> order(Settings settings, boolean isPacked) {
        List<Comparator<Standing>> columns = new ArrayList<>();
        for (SortOrder direction : settings.shape().order()) {
            int column = columns.size();
            Comparator<Standing> ascending = Comparator.comparing(standing -> standing.score.get(column));
            columns.add(direction == SortOrder.LOWEST_FIRST ? ascending : ascending.reversed());
        }
        Comparator<Standing> order =
                columns.stream().reduce(Comparator::thenComparing).orElseThrow();
        Comparator<Standing> byId =
                Comparator.comparing(standing -> standing.member.getBytes(UTF_8), Arrays::compareUnsigned);
        return order.thenComparing(Standing::time).thenComparing(isPacked ? byId.reversed() : byId);
    }

    /** Returns what a point of this time is worth in points of the start. */
    static double growthUntil(Instant time) {
        return Math.pow(2, (double) Duration.between(Timetable.START, time).toNanos() / Settings.HALF_LIFE.toNanos());
    }

    /** Returns nothing if there are no steps. */
    static Optional<Standing> ofSteps(Map<Long, Standing> steps, String metadata) {
        return steps.values().stream()
                .reduce(Standing::plus)
                .map(sum -> new Standing(sum.member, sum.score, sum.time, sum.onlyZeros, metadata, Map.copyOf(steps)));
    }

    boolean isZero() {
        return score.stream().allMatch(column -> column.signum() == 0);
    }

    /** Adds a sum, or a submission that is marked if it is zero. The metadata stays. */
    Standing plus(Standing other) {
        if (!steps.isEmpty()) {
            Map<Long, Standing> both = new HashMap<>(steps);
            other.steps.forEach((step, sum) -> both.merge(step, sum, Standing::plus));
            return ofSteps(both, metadata).orElseThrow();
        }
        boolean takesTime =
                other.onlyZeros ? onlyZeros && other.time.isBefore(time) : onlyZeros || other.time.isAfter(time);
        return new Standing(
                member,
                IntStream.range(0, score.size())
                        .mapToObj(column -> score.get(column).add(other.score.get(column)))
                        .toList(),
                takesTime ? other.time : time,
                onlyZeros && other.onlyZeros,
                metadata,
                steps);
    }

    /** Returns the submission that leads from an earlier score to this one. */
    Standing minus(Optional<Standing> earlier, Instant at) {
        List<BigDecimal> difference = IntStream.range(0, score.size())
                .mapToObj(column -> score.get(column)
                        .subtract(earlier.map(old -> old.score.get(column)).orElse(BigDecimal.ZERO)))
                .toList();
        return new Standing(member, difference, at, false, metadata, Map.of()).markedIfZero();
    }

    Standing negated() {
        return new Standing(member, score.stream().map(BigDecimal::negate).toList(), time, false, metadata, steps)
                .markedIfZero();
    }

    Standing markedIfZero() {
        return new Standing(member, score, time, isZero(), metadata, steps);
    }

    Standing with(String text) {
        return new Standing(member, score, time, onlyZeros, text, steps);
    }

    Standing at(Instant other) {
        return new Standing(member, score, other, onlyZeros, metadata, steps);
    }

    boolean hasPlaceOf(Standing other) {
        return score.equals(other.score) && time.equals(other.time);
    }
}
