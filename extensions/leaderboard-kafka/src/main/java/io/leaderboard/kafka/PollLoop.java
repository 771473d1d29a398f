package io.leaderboard.kafka;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls, scores, and after any failure pauses and starts again from the store's checkpoints. */
final class PollLoop implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(ActionConsumer.class);
    private static final long LINGER_NANOS = Duration.ofMillis(100).toNanos();
    private static final long ALIGN_EVERY_NANOS = Duration.ofSeconds(1).toNanos();
    private static final long LONGEST_PAUSE_NANOS = Duration.ofSeconds(1).toNanos();

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Lanes lanes;
    private final Batches batches;
    private final Pace pace;
    private final Gauges gauges;
    private final List<Runnable> closers;
    private volatile boolean running = true;
    private long alignedNanos = System.nanoTime() - ALIGN_EVERY_NANOS;
    private long pauseNanos;

    PollLoop(
            KafkaConsumer<byte[], byte[]> consumer,
            Lanes lanes,
            Batches batches,
            Pace pace,
            Gauges gauges,
            List<Runnable> closers) {
        this.consumer = consumer;
        this.lanes = lanes;
        this.batches = batches;
        this.pace = pace;
        this.gauges = gauges;
        this.closers = closers;
    }

    void stop() {
        running = false;
    }

    @Override
    public void run() {
        try {
            while (running) {
                try {
                    turn();
                } catch (LeaderboardException | KafkaException e) {
                    pause(e);
                }
            }
            gauges.failure = null;
        } catch (Throwable e) {
            // Leaving the group hands the partitions to an instance that can score them, where a pause would hold them.
            gauges.failure = e;
            LOG.error("The consumer has stopped", e);
        } finally {
            gauges.partitionFailure = null;
            gauges.state = ActionConsumer.State.STOPPED;
            close(batches.deadLetters()::flush);
            closers.forEach(PollLoop::close);
        }
    }

    private void turn() {
        if (pauseNanos > 0) {
            waitInTheGroup();
        }
        if (pauseNanos > 0 || !lanes.arePlaced() || System.nanoTime() - alignedNanos >= ALIGN_EVERY_NANOS) {
            try {
                // Letters of a batch that failed half way: its next attempt will skip their records.
                batches.deadLetters().flush();
            } finally {
                lanes.align();
            }
            alignedNanos = System.nanoTime();
        }
        int records = gather();
        List<Lane> moved = lanes.moved();
        if (!moved.isEmpty()) {
            pace.admit(records);
            batches.store(moved);
            lanes.stored(moved);
        }
        if (pauseNanos > 0) {
            LOG.info("The consumer has resumed");
            pauseNanos = 0;
            gauges.state = ActionConsumer.State.RUNNING;
            gauges.failure = null;
        }
    }

    private int gather() {
        long end = System.nanoTime() + LINGER_NANOS;
        int records = 0;
        for (long left = LINGER_NANOS; left > 0 && records < pace.batchSize(); left = end - System.nanoTime()) {
            try {
                records = lanes.add(consumer.poll(Duration.ofNanos(left)));
            } catch (LogTruncationException e) {
                lanes.checkTruncation(e);
                throw e;
            }
        }
        return records;
    }

    /** Every partition is paused, so polling returns nothing. */
    private void waitInTheGroup() {
        long end = System.nanoTime() + pauseNanos;
        try {
            while (running && end - System.nanoTime() > 0) {
                consumer.poll(Duration.ofNanos(LINGER_NANOS));
            }
        } catch (KafkaException e) {
            LockSupport.parkNanos(end - System.nanoTime());
            throw e;
        }
    }

    private void pause(RuntimeException failure) {
        if (isFinal(failure)) {
            throw failure;
        }
        if (pauseNanos == 0) {
            LOG.warn("The consumer pauses: {}", failure.getMessage());
        }
        gauges.failure = failure;
        gauges.state = ActionConsumer.State.PAUSED;
        pauseNanos = Math.min(LONGEST_PAUSE_NANOS, Math.max(LINGER_NANOS, 2 * pauseNanos));
        lanes.suspend();
    }

    private static boolean isFinal(RuntimeException failure) {
        return failure instanceof BoardDeletedException
                || failure instanceof FencedInstanceIdException
                || Thread.currentThread().isInterrupted()
                || (failure instanceof StoreException store && store.reason() == StoreException.Reason.CLOSED);
    }

    private static void close(Runnable closer) {
        try {
            closer.run();
        } catch (Throwable e) {
            LOG.warn("The consumer did not close cleanly", e);
        }
    }
}
