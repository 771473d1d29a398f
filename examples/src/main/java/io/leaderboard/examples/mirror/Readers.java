package io.leaderboard.examples.mirror;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankPage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Threads that ask for the top 20 with a random player's own rank, as fast as they can. */
final class Readers implements AutoCloseable {
    private final LongAdder pages = new LongAdder();
    private final List<Thread> threads = new ArrayList<>();
    private volatile boolean closed;
    private volatile @Nullable RuntimeException failure;

    Readers(Leaderboard board, int members, int count) {
        for (int i = 0; i < count; i++) {
            threads.add(new Thread(() -> read(board, members), "reader-" + i));
        }
        threads.forEach(Thread::start);
    }

    /** Returns how many fresh pages with an exact own rank have been read, or throws what has stopped a thread. */
    long pages() {
        if (failure != null) {
            throw failure;
        }
        return pages.sum();
    }

    private void read(Leaderboard board, int members) {
        try {
            while (!closed) {
                RankPage page = board.page(
                        1, 20, MirrorCommand.player(ThreadLocalRandom.current().nextInt(members)));
                if (page.freshness() == Freshness.FRESH
                        && page.ownEntry().filter(own -> own.rankMargin() == 0).isPresent()) {
                    pages.increment();
                }
            }
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    @Override
    public void close() {
        closed = true;
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
