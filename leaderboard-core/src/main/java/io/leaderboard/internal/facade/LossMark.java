package io.leaderboard.internal.facade;

import io.leaderboard.Cursor;
import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.internal.catalog.ShardSet;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Adds {@link Degradation#DATA_LOST} to the pages of a shard set that has lost data, wherever they come from. */
record LossMark(ShardSet shardSet) {
    RankPage on(RankPage page) {
        return shardSet.board().known().losses().affect(shardSet.address()) ? new Marked(page) : page;
    }

    /** @param atOnce whether a page that is there already goes by what the handle knows now */
    CompletableFuture<RankPage> on(CompletableFuture<? extends RankPage> page, boolean atOnce) {
        if (atOnce && page.isDone()) {
            return page.thenApply(this::on);
        }
        return page.thenCombine(
                shardSet.board().known().losses().beforeAnswering(shardSet.address()), (read, ignored) -> on(read));
    }

    private record Marked(RankPage page) implements RankPage {
        @Override
        public Set<Degradation> degradations() {
            Set<Degradation> all = EnumSet.of(Degradation.DATA_LOST);
            all.addAll(page.degradations());
            return Collections.unmodifiableSet(all);
        }

        @Override
        public List<RankEntry> entries() {
            return page.entries();
        }

        @Override
        public long total() {
            return page.total();
        }

        @Override
        public Optional<RankEntry> ownEntry() {
            return page.ownEntry();
        }

        @Override
        public Instant asOf() {
            return page.asOf();
        }

        @Override
        public Freshness freshness() {
            return page.freshness();
        }

        @Override
        public Optional<Cursor> next() {
            return page.next();
        }

        @Override
        public Optional<Cursor> previous() {
            return page.previous();
        }

        @Override
        public String toString() {
            return page + " " + List.of(Degradation.DATA_LOST);
        }
    }
}
