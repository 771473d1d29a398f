package io.leaderboard.bench.scale;

import io.leaderboard.AsyncLeaderboard;
import io.leaderboard.Freshness;
import io.leaderboard.RankPage;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.data.Popularity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionStage;

/** A load's requests to a board. It notes the moments at which a newer snapshot was first served. Thread-safe. */
final class Traffic implements Arrivals.Requests {
    private static final int PAGES = 5;
    private static final int PAGE_SIZE = 20;

    private final AsyncLeaderboard board;
    private final int members;
    private final Mix mix;
    private final Stopwatch watch;
    private final List<Long> renewals = new ArrayList<>();
    private volatile Instant newest = Instant.MIN;

    Traffic(AsyncLeaderboard board, int members, Mix mix, Stopwatch watch) {
        this.board = board;
        this.members = members;
        this.mix = mix;
        this.watch = watch;
    }

    @Override
    public Kind choose(SplittableRandom random) {
        return mix.choose(random);
    }

    @Override
    public CompletionStage<?> send(Kind kind, SplittableRandom random) {
        return switch (kind) {
            case PAGE ->
                (mix.pagesHaveOwnRanks()
                                ? board.page(
                                        1 + random.nextInt(PAGES), PAGE_SIZE, Popularity.UNIFORM.pick(random, members))
                                : board.page(1 + random.nextInt(PAGES), PAGE_SIZE))
                        .thenAccept(this::served);
            case OWN_RANK ->
                board.entry(Popularity.UNIFORM.pick(random, members)).thenApply(Optional::orElseThrow);
            case WRITE ->
                board.submit(Popularity.UNIFORM.pick(random, members), Members.points(random))
                        .thenApply(Members::applied);
        };
    }

    synchronized List<Long> renewals() {
        return List.copyOf(renewals);
    }

    private void served(RankPage page) {
        if (page.entries().size() != PAGE_SIZE) {
            throw new IllegalStateException("a page is not full: " + page.freshness());
        }
        if (mix.pagesHaveOwnRanks() && page.ownEntry().isEmpty()) {
            throw new IllegalStateException("a page lacks its own entry: " + page.degradations());
        }
        if (page.freshness() != Freshness.LIVE && page.asOf().isAfter(newest)) {
            renewed(page.asOf());
        }
    }

    private synchronized void renewed(Instant asOf) {
        if (asOf.isAfter(newest)) {
            if (!newest.equals(Instant.MIN)) {
                renewals.add(watch.now());
            }
            newest = asOf;
        }
    }
}
