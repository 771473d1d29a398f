package io.leaderboard.internal.mirror;

import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.read.ReadEngine;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Serves the mirrored views from memory, and holds each write's answer back until they show it.
 *
 * @param views all of one shard set
 * @param inner serves what the mirror does not, and is still told of writes
 */
public record MirrorDecorator(List<ViewMirror> views, Decorator inner) implements Decorator {
    @Override
    public ReadEngine reads(ReadEngine stored, Supplier<PeriodRanking> current) {
        PeriodRanking ranking = current.get();
        ReadEngine others = inner.reads(stored, current);
        return viewsOf(ranking.shardSet()).stream()
                .filter(view -> view.viewName.equals(ranking.period().view().name()))
                .<ReadEngine>map(view -> new MirroredReads(view, others, current))
                .findAny()
                .orElse(others);
    }

    @Override
    public ReadEngine withDetails(ReadEngine reads, ShardSet shardSet) {
        return inner.withDetails(reads, shardSet);
    }

    @Override
    public Decorator inherited() {
        return new MirrorDecorator(views, inner.inherited());
    }

    /** A cache is of use only for what the mirror does not hold, so it goes behind the mirror. */
    @Override
    public Decorator joinedBy(UnaryOperator<Decorator> other) {
        return new MirrorDecorator(views, inner.joinedBy(other));
    }

    @Override
    public void afterSubmission(ShardSet shardSet, String member) {
        inner.afterSubmission(shardSet, member);
    }

    @Override
    public boolean delaysAnswers() {
        return true;
    }

    @Override
    public CompletableFuture<?> whenShown(ShardSet shardSet, Collection<String> members) {
        return CompletableFuture.allOf(
                inner.whenShown(shardSet, members),
                Futures.forAll(viewsOf(shardSet), view -> view.demands.of(members)));
    }

    @Override
    public CompletableFuture<?> whenFinalShown(ShardSet shardSet) {
        return CompletableFuture.allOf(
                inner.whenFinalShown(shardSet), Futures.forAll(viewsOf(shardSet), view -> view.demands.ofAllScores()));
    }

    @Override
    public void afterChange(ShardSet shardSet, Change change, boolean succeeded) {
        inner.afterChange(shardSet, change, succeeded);
    }

    /** A change through the board itself or through any partition can reach every partition. */
    @Override
    public CompletableFuture<?> whenAllShown() {
        return CompletableFuture.allOf(inner.whenAllShown(), Futures.forAll(views, view -> view.demands.ofAll(true)));
    }

    @Override
    public void afterErasure(ShardSet shardSet) {
        inner.afterErasure(shardSet);
    }

    @Override
    public void foundClosed(PeriodRanking ranking) {
        inner.foundClosed(ranking);
        Futures.await(Futures.forAll(
                viewsOf(ranking.shardSet()), view -> view.isOf(ranking) ? view.demands.ofAll(true) : Futures.done()));
    }

    @Override
    public void foundCurrentClosed(ShardSet shardSet) {
        inner.foundCurrentClosed(shardSet);
    }

    @Override
    public void foundExcluded(ShardSet shardSet, String member) {
        inner.foundExcluded(shardSet, member);
    }

    @Override
    public String prefix() {
        return "Mirrored" + inner.prefix();
    }

    private List<ViewMirror> viewsOf(ShardSet shardSet) {
        return views.get(0).shardSet.id().equals(shardSet.id()) ? views : List.of();
    }
}
