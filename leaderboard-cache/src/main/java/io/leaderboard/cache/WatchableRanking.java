package io.leaderboard.cache;

import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.internal.handle.PeriodHandle;
import io.leaderboard.internal.handle.Watchable;
import io.leaderboard.internal.read.Entry;
import io.leaderboard.internal.read.Page;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Lets a watch read past the snapshot, which would hide writes for its TTL, and still show the cache's details. */
class WatchableRanking extends CachedRanking<CachedAnswers> implements Watchable {
    WatchableRanking(CachedAnswers answers) {
        super(answers);
    }

    @Override
    public PeriodHandle watchedPeriod() {
        return answers.subject().origin().handle();
    }

    @Override
    public CompletionStage<RankPage> liveTop(int count) {
        Subject top = answers.subject();
        return answers.calls()
                .handOff("top", () -> top.origin().reads().top(count).thenCompose(page -> withDetails(top, page)));
    }

    private CompletableFuture<RankPage> withDetails(Subject top, Page page) {
        Shelf shelf = answers.parts().shelf();
        return shelf.details()
                .of(top, page.rows().stream().map(Entry::position).toList(), shelf.last(top))
                .thenApply(found -> {
                    List<RankEntry> entries = page.entries().stream()
                            .map(entry -> DetailedEntry.of(entry, found.getOrDefault(entry.member(), Map.of())))
                            .toList();
                    return new ServedPage(
                            page, entries, page.total(), page.ownEntry(), page.freshness(), page.degradations());
                });
    }
}
