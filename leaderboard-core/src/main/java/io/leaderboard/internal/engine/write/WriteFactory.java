package io.leaderboard.internal.engine.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Rejection;
import io.leaderboard.Submission;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.model.Decay;
import io.leaderboard.internal.model.WholeNumbers;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.EventDigest;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Nanos;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Validates and stamps submissions. It never blocks, so it leaves metadata to {@link SettingsCheck}. */
final class WriteFactory {
    private static final int LONG_DIGITS = 19;

    private final Board board;
    private final Targets targets;

    WriteFactory(Board board) {
        this(board, Instant.MAX);
    }

    /** Makes a factory for corrections and writes from a log, which are late only by the board's horizon. */
    WriteFactory(Board board, Instant horizon) {
        this.board = board;
        targets = new Targets(board, horizon);
    }

    Prepared prepare(Submission submission, Write.Kind kind, Scope scope) {
        board.checkChangeable();
        String member = submission.member();
        Instant now = board.now();
        String metadata = submission.metadata().orElse("");
        long[] score = unscale(submission);
        if (score == null || !board.codec().holds(score)) {
            return Prepared.rejected(member, Rejection.SCORE_OUT_OF_RANGE);
        }
        Instant time = submission.time().orElse(now);
        Period period = scope.period();
        Rejection badTime = period != null
                        && period.span().start().isAfter(now)
                        && check(period.span().start(), now) != null
                ? Rejection.TIME_IN_FUTURE
                : check(time, now);
        if (badTime != null) {
            return Prepared.rejected(member, badTime);
        }
        long nanos =
                submission.time().isPresent() ? Nanos.of(time) : board.stamper().next(Nanos.of(now));
        Decay decay = board.definition().decay();
        Write.Origin origin = submission.id().isPresent() || decay != null
                ? new Write.Origin(submission.id().orElse(""), score)
                : null;
        if (decay != null) {
            // Points from the future would be worth more than they are, and so would those of a clock that is ahead.
            long present = Nanos.of(
                    board.clockCheck().isFarAhead() ? board.clockCheck().reached() : now);
            nanos = submission.time().isPresent() ? Math.min(nanos, present) : nanos;
            score = decay.stored((double) score[0], Math.min(nanos, present));
        }
        byte[] bytes = member.getBytes(UTF_8);
        byte[] event = submission.id().isPresent()
                ? EventDigest.of(bytes, submission.id().get())
                : null;
        List<Table> tables = targets.of(scope, kind, time, now);
        return accepted(
                member, new Write(kind, bytes, score, nanos, metadata, event, tables, usedAt(now), null, origin, null));
    }

    /** Chooses a write's tables again, since a period may have closed while it waited. */
    Prepared retarget(Prepared earlier) {
        Write write = requireNonNull(earlier.write());
        Instant now = board.now();
        Instant time = Nanos.toInstant(write.nanos());
        Rejection badTime = check(time, now);
        return badTime != null
                ? Prepared.rejected(earlier.member(), badTime)
                : accepted(
                        earlier.member(),
                        write.withTargets(targets.of(Scope.ALL_VIEWS, write.kind(), time, now), usedAt(now)));
    }

    /** Returns what chooses a write's tables under later settings. */
    UnaryOperator<Write> retargeting(Scope scope) {
        return write -> retarget(write, scope);
    }

    /** If no view ranks the write's time any more, the store rejects it as closed. */
    private Write retarget(Write write, Scope scope) {
        new SettingsCheck(board).refusalOf(write.kind(), scope).ifPresent(cause -> {
            throw new LeaderboardException(cause);
        });
        Instant now = board.now();
        List<Table> tables =
                targets.of(scope, write.kind(), write.kind().scores() ? Nanos.toInstant(write.nanos()) : now, now);
        return write.withTargets(
                tables.isEmpty() ? write.targets().stream().map(Table::lapsed).toList() : tables, write.clockMillis());
    }

    private @Nullable Rejection check(Instant time, Instant now) {
        if (time.isAfter(now)
                && (Duration.between(now, time)
                                        .compareTo(
                                                board.registration().options().futureTolerance())
                                > 0
                        || targets.isBeyondAWindow(time, now))) {
            return Rejection.TIME_IN_FUTURE;
        }
        return board.codec().holds(time) ? null : Rejection.TIME_OUT_OF_RANGE;
    }

    private static Prepared accepted(String member, Write write) {
        return write.targets().isEmpty()
                ? Prepared.rejected(member, Rejection.OUTSIDE_PERIODS)
                : new Prepared(member, write, null);
    }

    /** Returns a write to the current periods. */
    Write withoutScore(Write.Kind kind, String member, Scope scope) {
        Instant now = board.now();
        return new Write(
                kind, Limits.memberBytes(member), new long[0], 0, null, targets.of(scope, kind, now, now), usedAt(now));
    }

    private long usedAt(Instant now) {
        return board.clockCheck().usedAt(now.toEpochMilli());
    }

    /** Returns writes to those of a shard's tables that were open at a time. */
    List<Write> toOpenTables(Write.Kind kind, String member, Set<String> stored, Instant time) {
        List<Table> open = targets.stillOpen(stored, time);
        List<Write> writes = new ArrayList<>();
        for (int from = 0; from < open.size(); from += Limits.MAX_RESETS) {
            List<Table> piece = open.subList(from, Math.min(open.size(), from + Limits.MAX_RESETS));
            writes.add(new Write(kind, Limits.memberBytes(member), new long[0], 0, null, piece, Write.NO_USE));
        }
        return writes;
    }

    /** Returns the unscaled score, or null if a value does not fit a {@code long}. */
    private long @Nullable [] unscale(Submission submission) {
        List<BigDecimal> values = submission.values();
        int decimals = board.definition().decimals();
        int columns = board.definition().orders().size();
        if (values.size() != columns) {
            throw new IllegalArgumentException("board '" + board.name() + "' has " + columns
                    + " column(s), but the submission for '" + submission.member() + "' has " + values.size());
        }
        if (values instanceof WholeNumbers whole) {
            return whole.unscaled(decimals);
        }
        long[] score = new long[values.size()];
        for (int column = 0; column < score.length; column++) {
            BigDecimal value = values.get(column);
            if (value.signum() == 0) {
                continue;
            }
            if (hasMoreDecimals(value, decimals)) {
                throw new IllegalArgumentException(
                        "board '" + board.name() + "' keeps " + decimals + " decimal(s), but the value "
                                + Limits.quote(value) + " for '" + submission.member() + "' has more; round it first");
            }
            // The size is checked first, because expanding a value like 1e999999999 would fill the heap.
            if ((long) value.precision() - value.scale() + decimals > LONG_DIGITS) {
                return null;
            }
            try {
                score[column] = value.scaleByPowerOfTen(decimals).longValueExact();
            } catch (ArithmeticException tooLarge) {
                return null;
            }
        }
        return score;
    }

    /** Avoids {@code stripTrailingZeros}, which is slow because it divides once for each zero. */
    private static boolean hasMoreDecimals(BigDecimal value, int decimals) {
        long extra = (long) value.scale() - decimals;
        return extra > 0
                && (extra >= value.precision()
                        || value.setScale(decimals, RoundingMode.DOWN).compareTo(value) != 0);
    }
}
