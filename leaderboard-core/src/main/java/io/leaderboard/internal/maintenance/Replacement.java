package io.leaderboard.internal.maintenance;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Ranking;
import io.leaderboard.Rejection;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Build;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.value.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds a whole ranking beside the live one, and swaps it in. */
public record Replacement(ShardSet shardSet, BoardWriter writer) {
    /** Held by a builder, or by housekeeping while it clears the builds of dead builders. */
    static final String LEASE = "build";

    /** Held by builders only, so that a builder can tell a rival from housekeeping, which it waits for. */
    private static final String BUILDERS_LEASE = "builder";

    private static final int PIECE = 1_000;

    /** Returns a submission for each member of the base, with the member's score multiplied by its factor. */
    public Stream<Submission> scaled(Ranking base, Function<String, BigDecimal> factor) {
        Definition board = shardSet.board().definition();
        return base.stream().map(entry -> {
            BigDecimal by = factor.apply(entry.member());
            if (by == null) {
                throw new IllegalArgumentException("the factor for '" + entry.member() + "' is null");
            }
            BigDecimal[] values = IntStream.range(0, entry.score().columns())
                    .mapToObj(entry.score()::decimalValue)
                    .toArray(BigDecimal[]::new);
            values[0] = values[0].multiply(by).setScale(board.decimals(), RoundingMode.HALF_UP);
            Submission scaled = Submission.of(entry.member(), values)
                    .metadata(board.metadata() ? entry.metadata().orElse("") : "");
            // On a board that decays, the scores are what they are worth now.
            return board.decay() == null ? scaled.at(entry.achievedAt()) : scaled;
        });
    }

    public void run(Stream<Submission> submissions) {
        Period period = period();
        boolean ran = new JobRunner(shardSet, BUILDERS_LEASE)
                .runIfFree(alone -> new JobRunner(shardSet, LEASE).run(lease -> {
                    alone.check();
                    build(period, submissions, lease);
                }));
        if (!ran) {
            throw new LeaderboardException(
                    "another replacement of " + shardSet + " is being built, or its builder died less than "
                            + shardSet.board().maintenance().lease() + " ago");
        }
    }

    private void build(Period period, Stream<Submission> submissions, HeldLease lease) {
        Futures.await(shardSet.openings().open());
        Build.resolve(shardSet, period.table());
        Build build = new Build(shardSet, period.table(), Names.randomToken(), 0);
        JobRunner.prepare(() -> commit(build, stage(build, period, submissions, lease)), build::callOff)
                .ifPresent(own -> JobRunner.finish("the replacement of " + shardSet + " is complete", own::finish));
    }

    /** Returns the committed build, or nothing if its swap is done already. */
    private Optional<Build> commit(Build build, long edition) {
        Optional<Build> committed = build.commit(edition);
        // If a commit is sent twice and a reader finishes the swap in between, the second finds the record gone.
        if (committed.isEmpty() && edition(build.live()) < edition) {
            throw new LeaderboardException("the replacement of " + shardSet
                    + " was called off, because its period closed, its partition was dropped or its lease ran out");
        }
        return committed;
    }

    private Period period() {
        List<View> views = shardSet.board().views();
        if (views.size() > 1 || views.get(0).rolls()) {
            throw new IllegalStateException(
                    "only a board with one reset that is not a rolling window can be replaced, but " + shardSet
                            + " has " + shardSet.board().definition().resets());
        }
        Period period = views.get(0).current(shardSet.board().now());
        if (!period.span().ranked()) {
            throw new IllegalStateException(shardSet + " is between seasons, and has no ranking to replace");
        }
        return period;
    }

    /** Returns the edition that the new ranking is to have. */
    private long stage(Build build, Period period, Stream<Submission> submissions, HeldLease lease) {
        if (!build.begin()) {
            throw new LeaderboardException("another replacement of " + shardSet + " is being built");
        }
        if (Futures.await(shardSet.floors().hasClosed(period))) {
            throw new LeaderboardException("period " + period.span().id() + " of " + shardSet + " is closed");
        }
        Paged.forEachPiece(submissions.sequential(), PIECE, piece -> {
            lease.check();
            Futures.await(writer.stage(piece, build.staged())).forEach(this::check);
        });
        return edition(period.table()) + 1;
    }

    private void check(SubmitResult result) {
        if (result.failure().orElse(null) instanceof StoreException failure) {
            // The write may or may not have arrived, but the live ranking has not changed in either case.
            throw new StoreException(
                    failure.reason(),
                    "the replacement of " + shardSet + " could not be written; the old ranking stays",
                    false,
                    failure);
        }
        if (result.failure().isPresent()) {
            throw result.failure().get();
        }
        result.rejection()
                .filter(reason -> reason != Rejection.BANNED && reason != Rejection.SUSPENDED)
                .ifPresent(reason -> {
                    throw new LeaderboardException("cannot put '" + result.member() + "' in the replacement of "
                            + shardSet + ": " + reason + "; the old ranking stays");
                });
    }

    private long edition(Table table) {
        return Futures.await(shardSet.shards().askEach(shard -> shardSet.store().read(shard, table, List.of())))
                .stream()
                .flatMap(Optional::stream)
                .mapToLong(Answer::edition)
                .max()
                .orElse(0);
    }
}
