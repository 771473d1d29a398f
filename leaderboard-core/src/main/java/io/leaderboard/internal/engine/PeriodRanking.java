package io.leaderboard.internal.engine;

import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.archive.TieredReads;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.read.Excerpt;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Nodes;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;

/** One period's ranking, in the store or in an archive. */
public final class PeriodRanking {
    private final ShardSet shardSet;
    private final Period period;
    private final Reads reads;
    private final String key;

    public PeriodRanking(ShardSet shardSet, Period period) {
        this.shardSet = shardSet;
        this.period = period;
        View view = period.view();
        reads = TieredReads.of(
                shardSet, period, LiveReads.of(shardSet, now -> (view.rolls() ? view.current(now) : period).table()));
        Table.Window window = period.table().window();
        key = shardSet.id() + ":" + shardSet.board().registration().generation() + ":"
                + period.table().name() + (window == null ? "" : ":" + window.oldest());
    }

    public ShardSet shardSet() {
        return shardSet;
    }

    public Period period() {
        return period;
    }

    public Reads reads() {
        return reads;
    }

    /** Reads the best members. In a hurry it does not wait long for a rolling window to move on. */
    public CompletableFuture<Excerpt> top(int count, boolean inHurry) {
        return Excerpt.ofTop(inHurry ? reads.hurried() : reads, count);
    }

    public CompletableFuture<Excerpt> among(Collection<String> members) {
        return reads.among(members).thenApply(Excerpt::ofAll);
    }

    /** Reads landmarks for a margin of this share of a rank. The executor merges them. */
    public CompletableFuture<Excerpt> landmarks(double share, Executor threads) {
        return Excerpt.ofLandmarks(reads, share, threads);
    }

    /** Looks up members that are all on this one of so many shards. */
    public CompletableFuture<Excerpt.Found> lookUp(int shard, int shards, List<byte[]> members) {
        return Excerpt.Found.read(reads, shard, shards, members);
    }

    /** Returns a key that identifies the board, its generation, the partition, the period and a window's step. */
    public String key() {
        return key;
    }

    /** Returns how many members the ranking shows at most. */
    public long cap() {
        return shardSet.board().definition().shown();
    }

    public boolean hasEnded() {
        return period.span().endMillis()
                <= shardSet.board().registration().options().clock().millis();
    }

    public boolean mayBeArchived() {
        return hasEnded()
                && !new PeriodArchives(shardSet, period.view()).tiers().isEmpty();
    }

    /** Returns the nodes that a read of this ranking can need. */
    public Set<Integer> nodes() {
        Nodes nodes = shardSet.board().backend().nodes();
        return shardSet.shards().list().stream()
                .map(shard -> nodes.of(shard.id()))
                .collect(Collectors.toSet());
    }
}
