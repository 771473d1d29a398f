package io.leaderboard.micrometer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.leaderboard.Leaderboard;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.BoardReport;
import io.leaderboard.internal.maintenance.BoardReport.StoredPeriod;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * The members and memory of each shard of a board, and how far its housekeeping and archiving are behind. Partitions are not counted.
 *
 * <p>Reading a gauge asks the store at most every 30 s, with one small call for each shard and stored period, and waits
 * for at most a second. While the store fails, the gauges are NaN.
 *
 * <p>The memory is an estimate for ids of about 13 bytes: 110 bytes for a member with {@code PACKED}, and with {@code EXACT} 194 bytes
 * plus 16 for each column. It leaves out event ids and the steps of a rolling window. A restored period counts as due in the lag of
 * housekeeping.
 */
public final class BoardMetrics implements MeterBinder {
    private final Board board;

    /** Makes the meters of a board, which may be cached. */
    public BoardMetrics(Leaderboard board) {
        refusePartition(board);
        this.board = BoardHandle.behind(board).board();
    }

    static void refusePartition(Leaderboard board) {
        if (board.partitionName().isPresent()) {
            throw new IllegalArgumentException(
                    "metrics are for whole boards, since partitions have no limit, but this is " + board);
        }
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Sampler<List<StoredPeriod>> stats =
                new Sampler<>(registry.config().clock(), SECONDS.toNanos(30), () -> BoardReport.measure(board));
        Tags tags = Tags.of("board", board.name());
        for (int i = 0; i < board.definition().shards(); i++) {
            int shard = i;
            Tags own = tags.and("shard", Integer.toString(shard));
            Gauge.builder(
                            "leaderboard.shard.members",
                            () -> highest(
                                    stats,
                                    it -> it.current() ? it.membersByShard().get(shard) : 0))
                    .description("Members in the shard's largest current ranking")
                    .tags(own)
                    .register(registry);
            Gauge.builder(
                            "leaderboard.shard.memory",
                            () -> sum(stats, it -> it.bytesByShard().get(shard)))
                    .description("The estimated size in Redis of all the shard's periods")
                    .baseUnit("bytes")
                    .tags(own)
                    .register(registry);
        }
        TimeGauge.builder(
                        "leaderboard.housekeeping.lag", () -> highest(stats, StoredPeriod::overdueMillis), MILLISECONDS)
                .description("How long the oldest period that is due to be closed or purged has been waiting")
                .tags(tags)
                .register(registry);
        TimeGauge.builder("leaderboard.archive.lag", () -> highest(stats, StoredPeriod::unarchivedMillis), MILLISECONDS)
                .description("How long the oldest finished period has been waiting for its first copy")
                .tags(tags)
                .register(registry);
    }

    private static double highest(Sampler<List<StoredPeriod>> stats, ToLongFunction<StoredPeriod> figure) {
        return stats.get()
                .map(all -> (double) all.stream().mapToLong(figure).max().orElse(0))
                .orElse(Double.NaN);
    }

    private static double sum(Sampler<List<StoredPeriod>> stats, ToLongFunction<StoredPeriod> figure) {
        return stats.get()
                .map(all -> (double) all.stream().mapToLong(figure).sum())
                .orElse(Double.NaN);
    }
}
