package io.leaderboard.bench.calls;

import com.sun.management.ThreadMXBean;
import io.leaderboard.Leaderboard;
import io.leaderboard.Submission;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Spread;
import io.leaderboard.testkit.Threads;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Measures the bytes that a write allocates in this process, on the caller's threads and on the library's. */
final class Allocation {
    /** These turns give the optimizing compiler the calls and the time that it needs. */
    private static final int WARM_UP = 14;

    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private final Leaderboard board;
    private final Rounds rounds;
    private final String[] ids;

    Allocation(Leaderboard board, int size, Rounds rounds) {
        this.board = board;
        this.rounds = rounds;
        ids = IntStream.range(0, size).mapToObj(Members::id).toArray(String[]::new);
    }

    Spread ofSubmit(int threads) {
        return measure(threads, 1, () -> Members.applied(board.submit(anyWrite())));
    }

    Spread ofSubmitAll(int writes) {
        return measure(1, writes, () -> {
            List<Submission> batch = new ArrayList<>(writes);
            for (int i = 0; i < writes; i++) {
                batch.add(anyWrite());
            }
            board.submitAll(batch).forEach(Members::applied);
        });
    }

    private Spread measure(int threads, int writesPerCall, Runnable call) {
        List<Double> turns = new ArrayList<>();
        for (int turn = 0; turn < WARM_UP + rounds.count(); turn++) {
            turns.add(bytesPerCall(threads, call) / writesPerCall);
        }
        return Spread.of(turns.subList(WARM_UP, turns.size()));
    }

    private double bytesPerCall(int threads, Runnable call) {
        LongAdder calls = new LongAdder();
        Map<Long, Long> after = new ConcurrentHashMap<>();
        Map<Long, Long> before = allocatedByThread();
        Threads.run(threads, thread -> {
            calls.add(rounds.repeat(call));
            // A thread's count is gone once it has ended.
            after.put(Thread.currentThread().getId(), THREADS.getCurrentThreadAllocatedBytes());
        });
        allocatedByThread().forEach(after::putIfAbsent);
        long bytes = after.entrySet().stream()
                .mapToLong(thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
                .sum();
        return (double) bytes / (double) calls.sum();
    }

    private static Map<Long, Long> allocatedByThread() {
        Map<Long, Long> bytes = new HashMap<>();
        for (long thread : THREADS.getAllThreadIds()) {
            long allocated = THREADS.getThreadAllocatedBytes(thread);
            if (allocated >= 0) {
                bytes.put(thread, allocated);
            }
        }
        return bytes;
    }

    private Submission anyWrite() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return Submission.of(ids[random.nextInt(ids.length)], 1L + random.nextInt(100));
    }
}
