package io.leaderboard.kafka;

import io.leaderboard.ingest.Pipeline;
import java.util.Optional;

/**
 * Feeds a topic to a {@link Pipeline}, on a thread of its own. Start more with the same group, here or elsewhere, to share
 * the topic's partitions. Thread-safe.
 *
 * <pre>{@code
 * ActionConsumer consumer = ActionConsumer.builder("localhost:9092", "actions", "hot-list").start(pipeline);
 * }</pre>
 *
 * <p>A record counts once on each board, through crashes, rebalances and a store that loses writes, because the position in
 * the topic is kept in the store, with the scores. Kafka's committed offsets only inform its tools: resetting them has no
 * effect. A new group starts at the beginning, which rebuilds an empty board.
 *
 * <p>The boards close no period by themselves while the group is behind its end, even if no consumer runs. When you
 * retire a group, call {@link io.leaderboard.Housekeeping#forgetConsumerGroup}.
 *
 * <p>Retention, counts of attempts and the dropping of idle partitions wait in the same way. A period that waits is open for bans,
 * suspensions and corrections, but submissions that do not come from Kafka are still late by the clock. A board learns of a group when
 * its first consumer has reached the brokers. Housekeeping logs a warning when a group is ten minutes behind.
 *
 * <p>A second group that feeds the same board from the same topic stops. If the first has no consumers, the second takes its place and
 * its {@code startAt}, and counts nothing twice. With an in-memory store, a consumer stops if records expire unread, and a new group
 * goes on without them. A partition without a leader waits, and the others continue.
 */
public final class ActionConsumer implements AutoCloseable {
    /** What a consumer is doing. */
    public enum State {
        /** It is scoring records or waiting for them. */
        RUNNING,
        /** The store or the broker has failed. It stays in the group and keeps trying. */
        PAUSED,
        /** It has been closed, or has met a {@link #failure()} that waiting cannot cure. */
        STOPPED
    }

    private final Gauges gauges;
    private final PollLoop loop;
    private final Thread thread;

    ActionConsumer(Gauges gauges, PollLoop loop, String topic) {
        this.gauges = gauges;
        this.loop = loop;
        thread = new Thread(loop, "leaderboard-kafka-" + topic);
    }

    void start() {
        thread.start();
    }

    /** Starts the definition of a consumer, with servers such as {@code localhost:9092}. */
    public static ActionConsumerBuilder builder(String bootstrapServers, String topic, String group) {
        return new ActionConsumerBuilder(bootstrapServers, topic, group);
    }

    /** Returns what it is doing. */
    public State state() {
        return gauges.state;
    }

    /** Returns why it is paused or has stopped by itself, or why one partition waits while it runs. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(gauges.failure).or(() -> Optional.ofNullable(gauges.partitionFailure));
    }

    /**
     * Returns how many offsets of its partitions are yet to be stored. That is 0 while it has none, as just after the start
     * or in a rebalance. The topic's end is looked up once a second, also during a pause. A partition that does not
     * answer counts up to its last known end, and as at least 1.
     */
    public long lag() {
        return gauges.lag;
    }

    /** Returns how many records it has finished, replayed ones included. */
    public long consumed() {
        return gauges.consumed.get();
    }

    /** Returns how many records it has written to the dead-letter topic. */
    public long deadLetters() {
        return gauges.deadLetters.get();
    }

    /** Returns how often it has gone back in a partition because the store had lost writes. */
    public long replays() {
        return gauges.replays.get();
    }

    /** Finishes the batch under way and leaves the group. Close the store afterwards. */
    @Override
    public void close() {
        loop.stop();
        try {
            if (!Thread.currentThread().equals(thread)) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
