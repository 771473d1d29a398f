package io.leaderboard.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class WatchThreadsTest {
    @Test
    @Timeout(60)
    void blockedTasksTakeAThreadEachUpToTheLimitAndTheRestRunLater() throws InterruptedException {
        WatchThreads threads = new WatchThreads();
        Semaphore started = new Semaphore(0);
        Semaphore go = new Semaphore(0);
        Set<Thread> used = ConcurrentHashMap.newKeySet();
        for (int task = 0; task < 300; task++) {
            threads.execute(() -> {
                used.add(Thread.currentThread());
                started.release();
                go.acquireUninterruptibly();
            });
        }

        started.acquire(256);
        for (int waiting = 44; waiting > 0; waiting--) {
            go.release();
            started.acquire();
        }
        go.release(256);

        assertThat(used).hasSize(256);
    }
}
