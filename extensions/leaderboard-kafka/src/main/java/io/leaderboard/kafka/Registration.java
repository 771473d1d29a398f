package io.leaderboard.kafka;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.catalog.FeedRecord;
import io.leaderboard.internal.catalog.FeedRecord.Origin;
import io.leaderboard.internal.catalog.FeedRecord.Progress;
import io.leaderboard.internal.ingest.ConsumerGroup;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the boards that this group feeds them, and refuses a topic whose records would count twice or not at all. */
final class Registration {
    private static final Logger LOG = LoggerFactory.getLogger(ActionConsumer.class);

    private final ConsumerGroup records;
    private final Topic topic;
    private final String group;
    private final @Nullable Instant startAt;
    private final Set<FeedRecord> replaced = new HashSet<>();
    private @Nullable Origin origin;
    private int partitions;
    private @Nullable Instant start;
    private List<FeedRecord> own = List.of();

    Registration(ConsumerGroup records, Topic topic, String group, @Nullable Instant startAt) {
        this.records = records;
        this.topic = topic;
        this.group = group;
        this.startAt = startAt;
    }

    Instant now() {
        return records.now();
    }

    /** Returns where a partition without a checkpoint starts, which an earlier consumer may have been told. */
    @Nullable
    Instant start() {
        return start;
    }

    /** Records a loss if a partition now begins after records that the group has not stored. */
    void checkBeginning(TopicPartition partition, long checkpoint, long beginning) {
        Optional<Progress> last = own.stream()
                .flatMap(record ->
                        record.partitions().stream().skip(partition.partition()).limit(1))
                .filter(progress -> !progress.equals(Progress.UNKNOWN))
                .findAny();
        if (!noteIfMissed(partition, checkpoint, beginning, last)) {
            throw new IllegalStateException(
                    missed(partition, checkpoint, beginning) + "; to go on without them, start a new group");
        }
    }

    /** The new group has no checkpoints that would show what has expired since the earlier one stopped. */
    private void checkBeginnings(FeedRecord rival) {
        List<Long> checkpoints = records.checkpointsOf(rival);
        for (int i = 0; i < checkpoints.size(); i++) {
            TopicPartition partition = new TopicPartition(topic.name(), i);
            // In memory, a new group is the way to go on without those records.
            noteIfMissed(
                    partition,
                    checkpoints.get(i),
                    topic.beginning(partition),
                    Optional.of(rival.partitions().get(i)).filter(progress -> !progress.equals(Progress.UNKNOWN)));
        }
    }

    /** Returns false if records were missed and the store cannot record that. */
    private boolean noteIfMissed(TopicPartition partition, long checkpoint, long beginning, Optional<Progress> last) {
        // Without a checkpoint, the group starts where the partition does, unless it has seen the partition empty.
        boolean hasPosition = checkpoint > 0
                || last.filter(progress -> progress.offset() == 0).isPresent();
        if (hasPosition && checkpoint < beginning) {
            if (!records.recordLoss(last.map(Progress::time).orElseGet(this::now))) {
                return false;
            }
            LOG.error("The boards have recorded a loss, because {}", missed(partition, checkpoint, beginning));
        }
        return true;
    }

    private static String missed(TopicPartition partition, long checkpoint, long beginning) {
        return "offsets " + checkpoint + " to " + (beginning - 1) + " of " + partition
                + " were deleted before they were scored";
    }

    /** Checks the boards' records, and fails if the group must not read this topic. */
    void check(Topic.Description described) {
        if (records.hasLeft(described.id())) {
            throw new IllegalStateException(
                    "the group '" + group + "' has been switched from the topic '" + topic.name()
                            + "' to another, so the records that it has taken from there would count again. To go back, start a new group"
                            + " with startAt, and forget this one with housekeeping().forgetConsumerGroup");
        }
        List<FeedRecord> all = records.ofAllGroups();
        List<FeedRecord> rivals = all.stream()
                .filter(record -> !isOwn(record) && record.origin().topicId().equals(described.id()))
                .toList();
        rivals.forEach(this::refuseIfRunning);
        rivals.stream().distinct().forEach(this::checkBeginnings);
        own = all.stream()
                .filter(record -> isOwn(record) && record.origin().topicId().equals(described.id()))
                .toList();
        if (origin == null || !origin.topicId().equals(described.id())) {
            replaced.addAll(adopt(new Origin(topic.clusterId(), topic.name(), described.id()), all, rivals));
        }
        replaced.addAll(rivals);
        // A consumer that was still on the earlier topic may have stored its record again, which would hold the boards
        // for ever.
        all.stream()
                .filter(record -> isOwn(record) && !record.origin().topic().equals(topic.name()))
                .filter(record -> records.hasLeft(record.origin().topicId()))
                .forEach(replaced::add);
        partitions = described.partitions();
    }

    /** Stores the group's records. That must come before any write, also after a loss, since they hold closing back. */
    void store(Map<Integer, Progress> progress) {
        records.store(requireNonNull(origin), partitions, start, progress);
        for (FeedRecord record : replaced) {
            LOG.info(
                    "The group '{}' on the topic '{}' takes over from the group '{}' on the topic '{}'",
                    group,
                    topic.name(),
                    record.group(),
                    record.origin().topic());
            records.remove(record);
        }
        replaced.clear();
    }

    /** Begins with a topic, and returns the group's records of the topics that it leaves. */
    private List<FeedRecord> adopt(Origin next, List<FeedRecord> all, List<FeedRecord> rivals) {
        List<FeedRecord> earlier = all.stream().filter(this::isOwn).toList();
        boolean isSwitch = origin == null ? own.isEmpty() && isSwitch(next, earlier) : !isSameName(origin, next);
        // A startAt that was meant for the earlier topic says nothing about this one.
        boolean isTold = startAt != null
                && origin == null
                && earlier.stream().noneMatch(record -> Objects.equals(record.start(), startAt));
        if (isSwitch && !isTold) {
            throw new IllegalStateException("the group '" + group + "' has fed its boards from another topic than '"
                    + topic.name()
                    + "' of this cluster. If this is a mirror, its records would count again. Set startAt to the time from which they are new"
                    + (startAt == null ? "" : "; " + startAt + " is where the other topic started")
                    + ". For an unrelated topic, use another group");
        }
        if (isSwitch) {
            Stream.concat(
                            earlier.stream().map(record -> record.origin().topicId()),
                            records.sources().stream().map(Registration::topicIdOf))
                    .distinct()
                    .filter(topicId -> !topicId.equals(next.topicId()))
                    .forEach(records::leave);
        }
        origin = next;
        // The marks do not cover the records that an earlier group was told to skip.
        start = startAt != null
                ? startAt
                : Stream.concat(own.stream(), rivals.stream())
                        .flatMap(record -> Optional.ofNullable(record.start()).stream())
                        .findAny()
                        .orElse(null);
        return earlier.stream()
                .filter(record -> isSwitch && !record.origin().topic().equals(next.topic()))
                .toList();
    }

    /** The boards' marks also show an earlier topic whose record has been forgotten, or was never stored. */
    private boolean isSwitch(Origin next, List<FeedRecord> earlier) {
        List<String> sources = records.sources();
        return sources.stream().noneMatch(source -> source.startsWith(next.topicId() + ":"))
                && earlier.stream().noneMatch(record -> isSameName(record.origin(), next))
                && (!earlier.isEmpty() || records.haveTakenFrom(sources));
    }

    /** A shard has one mark for each partition, so each group would skip the records that the other has passed. */
    private void refuseIfRunning(FeedRecord rival) {
        if (topic.mayHaveMembers(rival.group())) {
            throw new IllegalStateException(
                    "the group '" + rival.group() + "' feeds a board of this pipeline from the topic '"
                            + topic.name() + "' already, so the group '" + group
                            + "' would miss records. Give one group all the rules. If the other has stopped, forget it with housekeeping().forgetConsumerGroup");
        }
    }

    private boolean isOwn(FeedRecord record) {
        return record.group().equals(group);
    }

    /** A topic that is created anew in the same cluster has only new records. */
    private static boolean isSameName(Origin one, Origin other) {
        return one.clusterId().equals(other.clusterId()) && one.topic().equals(other.topic());
    }

    /** The reverse of {@link Origin#source}. */
    private static String topicIdOf(String source) {
        return source.split(":", 2)[0];
    }
}
