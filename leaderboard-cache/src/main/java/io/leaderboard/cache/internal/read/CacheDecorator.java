package io.leaderboard.cache.internal.read;

import io.leaderboard.Ranking;
import io.leaderboard.cache.internal.snapshot.Changes;
import io.leaderboard.cache.internal.snapshot.Origin;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.read.ReadEngine;
import io.leaderboard.watch.Change;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves a handle's reads from the cache, and notes in {@link Changes} what its writes outdate.
 *
 * @param snapshots false if the cache only adds details to what {@code inner} reads
 * @param inner the handle's previous decorator. It may belong to another cache, so it must still be told of writes
 */
public record CacheDecorator(
        Parts parts, boolean snapshots, @Nullable Supplier<? extends Ranking> fallback, Decorator inner)
        implements Decorator {
    @Override
    public ReadEngine reads(ReadEngine stored, Supplier<PeriodRanking> current) {
        return snapshots ? new CachedReads(parts, current, fallback) : inner.reads(stored, current);
    }

    @Override
    public ReadEngine withDetails(ReadEngine reads, ShardSet shardSet) {
        MemberDetails own = parts.detailsOf(shardSet.board().name());
        return own == null ? inner.withDetails(reads, shardSet) : new DetailedReads(reads, parts, own, false);
    }

    @Override
    public Decorator inherited() {
        return new CacheDecorator(parts, snapshots, null, inner.inherited());
    }

    @Override
    public void afterSubmission(ShardSet shardSet, String member) {
        inner.afterSubmission(shardSet, member);
        parts.changes().write(Origin.shardSetTopic(shardSet), member);
    }

    @Override
    public void afterChange(ShardSet shardSet, Change change, boolean succeeded) {
        inner.afterChange(shardSet, change, succeeded);
        int topic = change == Change.SUSPENSION
                        || ((change == Change.DELETION || change == Change.BAN) && shardSet.isRoot())
                ? Origin.boardTopic(shardSet)
                : Origin.shardSetTopic(shardSet);
        // A failed removal keeps the last snapshot, because readers need it during an outage.
        if (succeeded && change != Change.CLOSING) {
            parts.changes().remove(topic);
        } else {
            parts.changes().doubt(topic);
        }
        // Landmarks show no member and take long to read, so the removal of one member leaves them alone.
        if (change != Change.REMOVAL && change != Change.BAN) {
            parts.changes().doubt(Origin.allMembersTopic(shardSet));
        }
    }

    @Override
    public void afterErasure(ShardSet shardSet) {
        inner.afterErasure(shardSet);
        parts.local().forget(shardSet.board());
        MemberDetails details = parts.detailsOf(shardSet.board().name());
        if (details != null) {
            details.forget();
        }
    }

    @Override
    public void foundClosed(PeriodRanking ranking) {
        inner.foundClosed(ranking);
        parts.closings().found(ranking);
    }

    @Override
    public void foundCurrentClosed(ShardSet shardSet) {
        inner.foundCurrentClosed(shardSet);
        parts.closings().rejectedWrite(shardSet);
    }

    @Override
    public void foundExcluded(ShardSet shardSet, String member) {
        inner.foundExcluded(shardSet, member);
        parts.changes()
                .exclude(shardSet.isRoot() ? Origin.boardTopic(shardSet) : Origin.shardSetTopic(shardSet), member);
    }

    @Override
    public String prefix() {
        return snapshots ? "Cached" : "Detailed" + inner.prefix();
    }
}
