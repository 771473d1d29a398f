package io.leaderboard.internal.facade;

import io.leaderboard.Degradation;
import io.leaderboard.RankPage;
import io.leaderboard.internal.catalog.ShardSet;
import java.util.concurrent.CompletableFuture;

/** Adds the degradations that a shard set's pages have wherever they come from: those for lost data and for a capped sum. */
record PageMarks(ShardSet shardSet, CappedSums sums) {
    PageMarks(ShardSet shardSet) {
        this(shardSet, new CappedSums(shardSet));
    }

    RankPage on(RankPage read) {
        RankPage page = sums.mark(read);
        return shardSet.board().known().losses().affect(shardSet.address())
                ? new MarkedPage(page, Degradation.DATA_LOST)
                : page;
    }

    /** @param atOnce whether a page that is there already goes by what the handle knows now */
    CompletableFuture<RankPage> on(CompletableFuture<? extends RankPage> page, boolean atOnce) {
        if (atOnce && page.isDone()) {
            return page.thenApply(this::on);
        }
        return page.thenCombine(
                shardSet.board().known().losses().beforeAnswering(shardSet.address()), (read, ignored) -> on(read));
    }
}
