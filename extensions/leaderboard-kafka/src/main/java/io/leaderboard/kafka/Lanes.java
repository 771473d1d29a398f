package io.leaderboard.kafka;

import static java.util.Objects.requireNonNull;

import io.leaderboard.ingest.internal.Feed;
import io.leaderboard.internal.catalog.FeedRecord.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the consumer's partitions at the store's checkpoints. Used by the polling thread alone. */
final class Lanes implements ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(ActionConsumer.class);
    private static final Duration WAIT_FOR_ENDS = Duration.ofSeconds(1);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Topic topic;
    private final Feed feed;
    private final Registration registration;
    private final Gauges gauges;
    private final Map<TopicPartition, Lane> lanes = new LinkedHashMap<>();

    Lanes(KafkaConsumer<byte[], byte[]> consumer, Topic topic, Feed feed, Registration registration, Gauges gauges) {
        this.consumer = consumer;
        this.topic = topic;
        this.feed = feed;
        this.registration = registration;
        this.gauges = gauges;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        partitions.forEach(partition -> suspend(lanes.computeIfAbsent(partition, Lane::new)));
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        partitions.forEach(lanes::remove);
        showLag();
    }

    /** Leaves out the partitions that do not answer, which cannot be placed yet. */
    boolean arePlaced() {
        return lanes.values().stream()
                .allMatch(lane -> lane.placed || lane.end.isBeingLookedUp() || lane.end.failure() != null);
    }

    /** Forgets what has been polled, and pauses until {@link #align}. */
    void suspend() {
        lanes.keySet().retainAll(consumer.assignment());
        lanes.values().forEach(this::suspend);
    }

    /** Looks the topic and the checkpoints up, and moves each partition that is not at its own. Call it between batches. */
    void align() {
        Topic.Description described = topic.describe();
        String topicId = described.id();
        if (lanes.isEmpty()) {
            registration.check(described);
            registration.store(Map.of());
            return;
        }
        lookUpEnds();
        estimateUnknownStarts();
        showLag();
        registration.check(described);
        List<String> sources =
                lanes.values().stream().map(lane -> lane.sourceIn(topicId)).toList();
        feed.group().resume(sources);
        Iterator<Long> checkpoints = feed.group().checkpoints(sources).iterator();
        for (Lane lane : lanes.values()) {
            long checkpoint = checkpoints.next();
            if (!lane.placed || checkpoint != lane.checkpoint || !lane.source.equals(lane.sourceIn(topicId))) {
                if (lane.end.isCurrent()) {
                    place(lane, topicId, checkpoint);
                } else {
                    postpone(lane, checkpoint);
                }
            }
            lane.aimAtEnd();
        }
        showLag();
        registration.store(progress(topicId));
    }

    /** Returns the number of records that wait now. */
    int add(ConsumerRecords<byte[], byte[]> polled) {
        polled.partitions().forEach(partition -> lane(partition).add(polled.records(partition)));
        lanes.values().stream().filter(lane -> lane.placed).forEach(this::notePosition);
        return lanes.values().stream().mapToInt(lane -> lane.records.size()).sum();
    }

    /** Fails if a truncation has taken records that are scored. Otherwise it is enough to start again at the checkpoints. */
    void checkTruncation(LogTruncationException truncation) {
        String topicId = topic.id();
        for (TopicPartition partition : truncation.partitions()) {
            Lane lane = lanes.get(partition);
            OffsetAndMetadata kept = truncation.divergentOffsets().get(partition);
            if (lane != null
                    && lane.source.equals(lane.sourceIn(topicId))
                    && (kept == null ? 0 : kept.offset()) < lane.checkpoint) {
                throw lane.truncatedBelow(lane.checkpoint);
            }
        }
    }

    /** Returns the lanes with something to store, having made sure that their records are not of a re-created topic. */
    List<Lane> moved() {
        List<Lane> moved = lanes.values().stream().filter(Lane::hasMoved).toList();
        if (!moved.isEmpty()) {
            String topicId = topic.id();
            if (!moved.stream().allMatch(lane -> lane.source.equals(lane.sourceIn(topicId)))) {
                throw new KafkaException("the topic '" + topic.name() + "' has been created anew");
            }
        }
        return moved;
    }

    void stored(List<Lane> moved) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        Map<Integer, Progress> passed = new HashMap<>();
        int records = 0;
        for (Lane lane : moved) {
            records += lane.records.size();
            lane.records.clear();
            lane.checkpoint = lane.polled;
            lane.start = lane.polled;
            offsets.put(lane.partition, new OffsetAndMetadata(lane.polled));
            if (lane.passGoal()) {
                passed.put(lane.partition.partition(), lane.reached);
            }
        }
        try {
            if (!passed.isEmpty()) {
                registration.store(passed);
            }
        } finally {
            gauges.consumed.addAndGet(records);
        }
        showLag();
        consumer.commitAsync(offsets, (committed, failure) -> {
            if (failure != null) {
                LOG.debug("Kafka's own offsets stay behind", failure);
            }
        });
    }

    private Map<Integer, Progress> progress(String topicId) {
        Map<Integer, Progress> progress = new HashMap<>();
        for (Lane lane : lanes.values()) {
            if (lane.reached != null && lane.source.equals(lane.sourceIn(topicId))) {
                progress.put(lane.partition.partition(), lane.reached);
            }
        }
        return progress;
    }

    /** The position also passes the markers of transactions, as {@code nextOffsets()} does, which Kafka 3 lacks. */
    private void notePosition(Lane lane) {
        try {
            lane.polled = Math.max(lane.start, consumer.position(lane.partition, Duration.ZERO));
        } catch (TimeoutException awaitingANewLeader) {
            // Waiting would hold up the other partitions. A later poll passes any markers.
            if (!lane.records.isEmpty()) {
                lane.polled = lane.records.get(lane.records.size() - 1).offset() + 1;
            }
        }
    }

    /** Fails only if every partition does. */
    private void lookUpEnds() {
        Instant asked = registration.now();
        long deadline = System.nanoTime() + WAIT_FOR_ENDS.toNanos();
        topic.askForEnds(partitions(lane -> !lane.end.isBeingLookedUp()))
                .forEach((partition, answer) -> lane(partition).end.expect(answer, asked, deadline));
        lanes.values().forEach(lane -> lane.end.collect());
        showLag();
        List<KafkaException> failures = failures();
        if (failures.size() == lanes.size()) {
            throw failures.get(0);
        }
    }

    /** Placing needs the partition's leader. Until that answers, the partition stays paused and shows its lag. */
    private void postpone(Lane lane, long checkpoint) {
        suspend(lane);
        if (checkpoint > 0 || checkpoint < lane.checkpoint) {
            lane.start = checkpoint;
        }
    }

    private void place(Lane lane, String topicId, long checkpoint) {
        long beginning = topic.beginning(lane.partition);
        // The end is looked up again, since an earlier owner may have gone on after the first look.
        if (checkpoint > lane.end.offset()
                && checkpoint > topic.end(lane.partition)
                && topic.id().equals(topicId)) {
            throw lane.truncatedBelow(checkpoint);
        }
        if (lane.source.equals(lane.sourceIn(topicId)) && checkpoint < lane.checkpoint) {
            LOG.warn(
                    "The store has lost writes: replaying {} from offset {} instead of {}",
                    lane.partition,
                    checkpoint,
                    lane.checkpoint);
            gauges.replays.incrementAndGet();
        }
        registration.checkBeginning(lane.partition, checkpoint, beginning);
        Instant startTime = registration.start();
        lane.start = checkpoint == 0 && startTime != null
                ? topic.offsetAt(lane.partition, startTime)
                : Math.max(checkpoint, beginning);
        OffsetAndMetadata position = LastRecord.read(feed, lane.sourceIn(topicId))
                .filter(last -> last.offset() >= beginning && last.offset() <= checkpoint)
                .orElse(new OffsetAndMetadata(lane.start));
        lane.readFrom(lane.sourceIn(topicId));
        lane.checkpoint = checkpoint;
        lane.polled = lane.start;
        lane.placed = true;
        consumer.seek(lane.partition, position);
        consumer.resume(Set.of(lane.partition));
    }

    /** While the store is away, Kafka's own offsets have to do for the lag. */
    private void estimateUnknownStarts() {
        Set<TopicPartition> unknown = partitions(lane -> lane.start < 0 && lane.end.isCurrent());
        if (!unknown.isEmpty()) {
            Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(unknown);
            topic.beginnings(unknown).forEach((partition, beginning) -> {
                OffsetAndMetadata offset = committed.get(partition);
                lane(partition).start = offset == null ? beginning : offset.offset();
            });
        }
    }

    private void suspend(Lane lane) {
        lane.placed = false;
        lane.records.clear();
        consumer.pause(Set.of(lane.partition));
        // Polling fails for a partition without a position, even a paused one.
        consumer.seek(lane.partition, 0);
    }

    private Lane lane(TopicPartition partition) {
        return requireNonNull(lanes.get(partition));
    }

    private Set<TopicPartition> partitions(Predicate<Lane> which) {
        return lanes.values().stream().filter(which).map(lane -> lane.partition).collect(Collectors.toSet());
    }

    private List<KafkaException> failures() {
        return lanes.values().stream()
                .map(lane -> lane.end.failure())
                .filter(Objects::nonNull)
                .toList();
    }

    private void showLag() {
        gauges.lag = lanes.values().stream().mapToLong(Lane::lag).sum();
        gauges.partitionFailure = failures().stream().findFirst().orElse(null);
    }
}
