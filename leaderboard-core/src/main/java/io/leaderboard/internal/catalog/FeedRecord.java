package io.leaderboard.internal.catalog;

import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a board knows of a consumer group that feeds it from a topic.
 *
 * @param start where the group was told to start in the topic, in whole milliseconds
 * @param partitions one for each partition of the topic
 */
public record FeedRecord(
        String group, Origin origin, @Nullable Instant start, List<Progress> partitions) {
    private static final String NONE = "-";

    /** A topic. The ids tell it from a mirror, and from an earlier topic of the same name. */
    public record Origin(String clusterId, String topic, String topicId) {
        /** Returns the name under which shards and checkpoints know a partition. */
        public String source(int partition) {
            return topicId + ":" + partition;
        }
    }

    /**
     * Says that all records which a partition had at a time are below an offset. That stays true if the store loses
     * writes, so the group's checkpoint alone decides whether those records are stored.
     */
    public record Progress(long offset, Instant time) {
        public static final Progress UNKNOWN = new Progress(0, Instant.EPOCH);

        private static Progress parse(String text) {
            String[] parts = text.split("@", 2);
            return new Progress(Long.parseLong(parts[0]), Instant.ofEpochMilli(Long.parseLong(parts[1])));
        }

        private String text() {
            return offset + "@" + time.toEpochMilli();
        }
    }

    public static String key(String group, String topic) {
        return Names.escape(group) + "/" + Names.escape(topic);
    }

    public static FeedRecord parse(String key, String value) {
        return StoredText.parse("record of a consumer group", key + " " + value, text -> {
            String[] names = key.split("/", 2);
            String[] parts = value.split(" ", 4);
            return new FeedRecord(
                    Names.unescape(names[0]),
                    new Origin(Names.unescape(parts[0]), Names.unescape(names[1]), parts[1]),
                    parts[2].equals(NONE) ? null : Instant.ofEpochMilli(Long.parseLong(parts[2])),
                    Arrays.stream(parts[3].split(",", -1)).map(Progress::parse).toList());
        });
    }

    public String key() {
        return key(group, origin.topic());
    }

    public String text() {
        return String.join(
                " ",
                Names.escape(origin.clusterId()),
                origin.topicId(),
                start == null ? NONE : Long.toString(start.toEpochMilli()),
                partitions.stream().map(Progress::text).collect(Collectors.joining(",")));
    }
}
