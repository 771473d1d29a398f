package io.leaderboard.kafka;

import io.leaderboard.internal.catalog.FeedRecord.Progress;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** An assigned partition: where it stands, and the records polled from there. */
final class Lane {
    final TopicPartition partition;
    final PartitionEnd end;
    final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();

    /** Whether the consumer has been moved to the checkpoint. Until then the partition is paused. */
    boolean placed;

    String source = "";
    long checkpoint;

    /** The offset that {@link #records} start from: the checkpoint, unless the topic begins later. Negative while unknown. */
    long start = -1;

    /** The offset behind {@link #records}, and behind any markers of transactions that follow them. */
    long polled;

    /** The latest end that the checkpoint has passed. */
    @Nullable
    Progress reached;

    /** The end that the checkpoint must pass next. It stays meanwhile, or a busy partition would never reach it. */
    private @Nullable Progress goal;

    Lane(TopicPartition partition) {
        this.partition = partition;
        end = new PartitionEnd(partition);
    }

    String sourceIn(String topicId) {
        return topicId + ":" + partition.partition();
    }

    /** A start after the checkpoint is stored too, so that it holds for later consumers. */
    boolean hasMoved() {
        return placed && polled > checkpoint;
    }

    /** The consumer may have gone back before the start, to check the last stored record. */
    void add(List<ConsumerRecord<byte[], byte[]>> more) {
        more.stream().filter(record -> record.offset() >= start).forEach(records::add);
    }

    /** Returns the failure of a partition that has lost records which are scored. */
    IllegalStateException truncatedBelow(long offset) {
        return new IllegalStateException(partition + " has been truncated below offset " + offset
                + ", which is scored already, so its new records would be taken for old ones; publish to a new topic");
    }

    void readFrom(String other) {
        if (!source.equals(other)) {
            source = other;
            reached = null;
            goal = null;
        }
    }

    /** Takes the end that has just been looked up as the goal, unless an earlier one is still ahead. */
    void aimAtEnd() {
        if (placed && end.isCurrent() && (goal == null || checkpoint >= end.offset())) {
            goal = end.seen();
        }
        passGoal();
    }

    /** Returns whether the checkpoint has now passed the goal. */
    boolean passGoal() {
        if (goal == null || checkpoint < goal.offset()) {
            return false;
        }
        reached = goal;
        goal = null;
        return true;
    }

    /** At least 1 while the end is in doubt, since 0 would say that nothing waits. */
    long lag() {
        return Math.max(end.isCurrent() ? 0 : 1, start < 0 ? 0 : end.offset() - start);
    }
}
