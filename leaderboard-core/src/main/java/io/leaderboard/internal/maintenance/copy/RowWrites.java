package io.leaderboard.internal.maintenance.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.Aggregation;
import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Scores;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Nanos;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns exported rows into writes to a target.
 *
 * @param merges whether the rows are combined with the target's, instead of replacing them
 */
record RowWrites(Definition source, Board target, boolean merges) {
    /**
     * A write with its place among those of its item. The place depends on the item alone, so a second run numbers the writes alike.
     *
     * @param write null for a step that has left its window
     * @param first whether it is the first write of its row
     */
    record Planned(@Nullable Write write, boolean first) {}

    private record Piece(TableRow row, long step, TableRow.Sum sum, boolean first) {}

    /** @param reopens whether the writes must pass bans, suspensions and floors */
    List<Planned> of(List<TableRow> rows, Period period, boolean reopens) {
        Instant now = target.now();
        long oldest = period.view().rolls()
                ? period.view().current(now).span().start().getEpochSecond()
                : Long.MIN_VALUE;
        List<Piece> pieces = new ArrayList<>(rows.size());
        for (TableRow row : rows) {
            boolean first = true;
            for (TableRow.Step step : row.steps().isEmpty() ? List.of(new TableRow.Step(0, row.sum())) : row.steps()) {
                boolean counts = step.start() >= oldest;
                for (TableRow.Sum sum : merges || !first ? asAdditions(step.sum(), period) : List.of(step.sum())) {
                    pieces.add(new Piece(row, step.start(), sum, first && counts));
                    first &= !counts;
                }
            }
        }
        // Writes to one step share a call. So do those that replace a row, which must come before the rest of it.
        pieces.sort(
                Comparator.comparing((Piece piece) -> merges || !piece.first).thenComparingLong(Piece::step));
        List<Table> tables = tablesOf(period, reopens);
        long used = target.clockCheck().usedAt(now.toEpochMilli());
        View view = period.view();
        Function<Piece, List<Table>> tablesOf =
                piece -> view.rolls() ? List.of(view.stepAt(Instant.ofEpochSecond(piece.step), now)) : tables;
        return pieces.stream()
                .map(piece -> new Planned(
                        piece.step < oldest ? null : write(piece, tablesOf.apply(piece), used), piece.first))
                .toList();
    }

    /** Adding zero leaves the tie time alone, so a sum that has come back to zero goes in as two additions. Not under a cap, where the first could push a member out. */
    private List<TableRow.Sum> asAdditions(TableRow.Sum sum, Period period) {
        if ((source.aggregation() != Aggregation.SUM && !isTotal(period)) || !isBackAtZero(sum) || source.cap() > 0) {
            return List.of(sum);
        }
        long[] up = sum.score().clone();
        long[] down = sum.score().clone();
        up[0] = 1;
        down[0] = -1;
        return List.of(new TableRow.Sum(up, sum.nanos(), false), new TableRow.Sum(down, sum.nanos(), false));
    }

    private boolean isBackAtZero(TableRow.Sum sum) {
        return source.decay() == null && !sum.onlyZeros() && Scores.isZero(sum.score());
    }

    /** Where only one of two scores counts, the totals must lose the other. */
    private List<Table> tablesOf(Period period, boolean reopens) {
        Table own = reopens ? period.table().reopened() : period.table();
        List<Table> tables = new ArrayList<>(List.of(merges && isTotal(period) ? own.as(Table.Role.TOTAL) : own));
        if (merges
                && source.aggregation() != Aggregation.SUM
                && period.view().equals(target.views().get(0))) {
            Instant start = period.span().start();
            target.views().stream()
                    .skip(source.firstTotal())
                    .filter(total -> !start.isBefore(
                            target.state().revision().totalsSince().getOrDefault(total.name(), Instant.MIN)))
                    .map(total -> total.at(start))
                    .filter(total -> total.span().ranked())
                    .forEach(total -> tables.add(total.table().reopened().as(Table.Role.TOTAL)));
        }
        return List.copyOf(tables);
    }

    private boolean isTotal(Period period) {
        return target.views().indexOf(period.view()) >= source.firstTotal();
    }

    private Write write(Piece piece, List<Table> tables, long usedMillis) {
        TableRow.Sum sum = piece.sum;
        Write.Kind merging =
                source.aggregation() == Aggregation.SUM && isBackAtZero(sum) ? Write.Kind.MERGE_ZERO : Write.Kind.MERGE;
        Write.Kind kind = merges || !piece.first ? merging : sum.onlyZeros() ? Write.Kind.PUT_ZEROS : Write.Kind.COPY;
        return new Write(kind, piece.row.member(), held(piece.row.member(), sum), sum.nanos(), null, tables, usedMillis)
                .withMetadata(target.definition().metadata() ? piece.row.metadata() : "");
    }

    /** Returns the score in the target's scale, and throws if the target cannot hold it or its time. */
    long[] held(byte[] member, TableRow.Sum sum) {
        long[] score = scaled(sum.score());
        if (score == null || !target.codec().holds(Nanos.toInstant(sum.nanos()))) {
            String values = Arrays.stream(sum.score())
                    .mapToObj(value ->
                            BigDecimal.valueOf(value, source.decimals()).toPlainString())
                    .collect(Collectors.joining(", "));
            throw new LeaderboardException(
                    "board '" + target.name() + "' cannot hold '" + new String(member, UTF_8) + "' with "
                            + values + " at " + Nanos.toInstant(sum.nanos()) + ": its encoding is "
                            + target.definition().encoding() + " with "
                            + target.definition().decimals() + " decimal(s)");
        }
        return score;
    }

    /** Returns null if the target cannot hold it. */
    long @Nullable [] scaled(long[] score) {
        int more = target.definition().decimals() - source.decimals();
        try {
            long[] scaled = more == 0
                    ? score
                    : Arrays.stream(score)
                            .map(value -> Math.multiplyExact(
                                    value, BigInteger.TEN.pow(more).longValueExact()))
                            .toArray();
            return target.codec().holds(scaled) ? scaled : null;
        } catch (ArithmeticException tooLarge) {
            return null;
        }
    }
}
