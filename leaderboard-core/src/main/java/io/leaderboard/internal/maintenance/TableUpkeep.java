package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.ExactTop;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Asks the shards which tables wait for a refill or for a window's step. It blocks, and passes over damaged tables. */
record TableUpkeep(MaintenancePlan plan) {
    Stream<Period> toOrder() {
        ExactTop top = plan.shardSet().board().state().rules().exactTop();
        long least = top == null ? Long.MAX_VALUE : top.least();
        return plan.periods().stream()
                .filter(period -> !plan.inventory().isOrdered(period))
                .filter(period -> plan.inventory().isClosed(period)
                        || onAnyShard(
                                period, answer -> lacksMembers(answer.value().get(0), least)));
    }

    Stream<Period> toRoll() {
        return plan.windows().stream().filter(window -> onAnyShard(window, Answer::behind));
    }

    private static boolean lacksMembers(Slice slice, long least) {
        return slice.edge() != null && slice.ordered() < least;
    }

    private boolean onAnyShard(Period period, Predicate<Answer<List<Slice>>> test) {
        return Futures.await(plan.shardSet()
                        .shards()
                        .askEach(shard -> plan.shardSet()
                                .store()
                                .read(shard, period.table(), List.of(Query.atIndex(0)))
                                .thenApply(answer -> answer.filter(test).isPresent())
                                .exceptionally(failure -> JobRunner.skipIfDamaged(failure, new ArrayDeque<>()))))
                .contains(true);
    }
}
