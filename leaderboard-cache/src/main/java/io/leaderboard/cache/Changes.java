package io.leaderboard.cache;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * When this process last changed something that snapshots depend on. A topic is the hash of a board, a partition or a
 * user. The tables have a fixed size and forget nothing; topics that share a cell cost each other a rebuild.
 */
final class Changes {
    private final Timeline time;
    private final Table doubted = new Table(14);
    private final Table removed = new Table(14);
    private final Table written = new Table(14);
    private final Table members = new Table(16);

    private static final class Table {
        private final AtomicLongArray stamps;
        private final int shift;

        Table(int bits) {
            long[] never = new long[1 << bits];
            Arrays.fill(never, Long.MIN_VALUE);
            stamps = new AtomicLongArray(never);
            shift = Integer.SIZE - bits;
        }

        void mark(int topic, long stamp) {
            stamps.accumulateAndGet(cell(topic), stamp, Math::max);
        }

        long latest(int topic) {
            return stamps.get(cell(topic));
        }

        long latest(int[] topics) {
            long latest = Long.MIN_VALUE;
            for (int topic : topics) {
                latest = Math.max(latest, latest(topic));
            }
            return latest;
        }

        private int cell(int topic) {
            return (topic * 0x9E3779B9) >>> shift;
        }
    }

    Changes(Timeline time) {
        this.time = time;
    }

    /** Earlier snapshots must be rebuilt, but are still better than nothing while the store is down. */
    void doubt(int topic) {
        doubted.mark(topic, time.stamp());
    }

    /** Earlier snapshots show what is gone, and must never be served again. */
    void remove(int topic) {
        long stamp = time.stamp();
        removed.mark(topic, stamp);
        doubted.mark(topic, stamp);
    }

    /** The member may be ranked now, and its board no longer empty. */
    void write(int topic, String member) {
        long stamp = time.stamp();
        written.mark(topic, stamp);
        members.mark(31 * topic + member.hashCode(), stamp);
    }

    long lastDoubt(Subject subject) {
        return doubted.latest(subject.topics());
    }

    /** Leaves out a period that has ended, or each of today's writes would outdate an empty yesterday. */
    long lastWrite(Subject subject) {
        return subject.origin().hasEnded()
                ? Long.MIN_VALUE
                : written.latest(subject.origin().scopeTopic());
    }

    long lastWrite(Subject subject, String member) {
        return members.latest(31 * subject.origin().scopeTopic() + member.hashCode());
    }

    boolean outdate(Subject subject, Snapshot snapshot) {
        return snapshot.stamp() <= lastDoubt(subject)
                || (snapshot.isOfEmptyBoard() && snapshot.stamp() <= lastWrite(subject));
    }

    boolean forbid(Subject subject, Snapshot snapshot) {
        return snapshot.stamp() <= removed.latest(subject.topics());
    }
}
