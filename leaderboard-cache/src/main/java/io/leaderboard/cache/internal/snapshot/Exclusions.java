package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.cache.internal.Timeline;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * The members that this process has lately found banned, suspended or removed. A banned member may keep writing, so a
 * finding outdates only the snapshots that show the member.
 */
final class Exclusions {
    static final long NONE = Long.MIN_VALUE;
    private static final int MAX_FINDINGS = 10_000;

    private record Finding(int topic, String member) {}

    private final Timeline time;
    private final NavigableMap<Long, Finding> byStamp = new ConcurrentSkipListMap<>();
    private volatile long latest = NONE;

    Exclusions(Timeline time) {
        this.time = time;
    }

    synchronized void add(int topic, String member) {
        long stamp = time.stamp();
        byStamp.put(stamp, new Finding(topic, member));
        if (byStamp.size() > MAX_FINDINGS) {
            byStamp.pollFirstEntry();
        }
        latest = stamp;
    }

    /** Returns the stamp of the latest finding that the snapshot contradicts, or {@link #NONE}. */
    long contradictedBy(Subject subject, Snapshot snapshot) {
        Contents contents = snapshot.contents();
        long upTo = latest;
        long from = Math.max(snapshot.stamp(), contents.agreesUntil);
        return upTo <= from ? NONE : search(subject, contents, from, upTo);
    }

    private long search(Subject subject, Contents contents, long from, long upTo) {
        for (var entry : byStamp.subMap(from, false, upTo, true).descendingMap().entrySet()) {
            Finding finding = entry.getValue();
            if (Arrays.stream(subject.topics()).anyMatch(topic -> topic == finding.topic)
                    && contents.find(finding.member).isPresent()) {
                return entry.getKey();
            }
        }
        contents.agreesUntil = upTo;
        return NONE;
    }
}
