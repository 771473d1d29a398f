package io.leaderboard.kafka;

import io.leaderboard.internal.catalog.FeedRecord.Progress;
import java.time.Instant;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A partition's last known end, and the look-up of the next. A look-up stays open while the partition has no leader. */
final class PartitionEnd {
    private static final Logger LOG = LoggerFactory.getLogger(ActionConsumer.class);

    private final TopicPartition partition;
    private long offset;
    private Instant askedAt = Instant.EPOCH;
    private boolean current;
    private @Nullable Future<Long> lookUp;
    private long waitUntilNanos;
    private @Nullable KafkaException failure;

    PartitionEnd(TopicPartition partition) {
        this.partition = partition;
    }

    long offset() {
        return offset;
    }

    /** Returns whether the latest look-up has been answered. */
    boolean isCurrent() {
        return current;
    }

    /** Returns the end with the time at which it was asked for. Call it only if the end is current. */
    Progress seen() {
        return new Progress(offset, askedAt);
    }

    boolean isBeingLookedUp() {
        return lookUp != null;
    }

    /** Returns why look-ups fail, until one succeeds. */
    @Nullable
    KafkaException failure() {
        return failure;
    }

    /** A partition that has failed is not waited for, since that would hold up the others each time. */
    void expect(Future<Long> answer, Instant asked, long deadlineNanos) {
        askedAt = asked;
        lookUp = answer;
        current = false;
        waitUntilNanos = failure == null ? deadlineNanos : System.nanoTime();
    }

    /** Takes the answer if it comes by its deadline, or has come since. */
    void collect() {
        if (lookUp == null) {
            return;
        }
        try {
            offset = lookUp.get(Math.max(0, waitUntilNanos - System.nanoTime()), TimeUnit.NANOSECONDS);
            lookUp = null;
            current = true;
            if (failure != null) {
                LOG.info("The partition {} answers again", partition);
                failure = null;
            }
        } catch (ExecutionException e) {
            lookUp = null;
            String message = "cannot list the offsets of " + partition + ": " + e.getCause();
            if (failure == null) {
                LOG.warn("A partition has to wait: {}", message);
            }
            failure = new KafkaException(message, e.getCause());
        } catch (TimeoutException stillOpen) {
            // A later call takes the answer.
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
