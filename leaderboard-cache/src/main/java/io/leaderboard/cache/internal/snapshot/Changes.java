package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.cache.internal.Timeline;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Records when this process last changed something that snapshots depend on. A topic is a cell in a table, chosen by
 * hashing the name of a board, a partition or a user. The tables have a fixed size. Names that share a cell only cause
 * each other extra rebuilds.
 */
public final class Changes {
    private static final int TOPIC_BITS = 14;
    private static final int MEMBER_BITS = 16;

    private final Timeline time;
    private final Exclusions exclusions;
    private final Table doubted = new Table(Kind.values().length << TOPIC_BITS);
    private final Table removed = new Table(Kind.values().length << TOPIC_BITS);
    private final Table written = new Table(1 << TOPIC_BITS);
    private final Table members = new Table(1 << MEMBER_BITS);

    /** Each kind has its own cells, so that a change to one partition or one user cannot outdate a whole board. */
    public enum Kind {
        /** Writes are recorded only for this kind, so it has the first cells. */
        SHARD_SET(0),
        BOARD(1),
        FRIENDS(2);

        private final int firstCell;

        Kind(int region) {
            firstCell = region << TOPIC_BITS;
        }

        public int topic(String name) {
            return firstCell + spread(name.hashCode(), TOPIC_BITS);
        }
    }

    private static final class Table {
        private final AtomicLongArray stamps;

        Table(int cells) {
            long[] never = new long[cells];
            Arrays.fill(never, Long.MIN_VALUE);
            stamps = new AtomicLongArray(never);
        }

        void mark(int topic, long stamp) {
            stamps.accumulateAndGet(topic, stamp, Math::max);
        }

        long latest(int topic) {
            return stamps.get(topic);
        }

        long latest(int[] topics) {
            long latest = Long.MIN_VALUE;
            for (int topic : topics) {
                latest = Math.max(latest, latest(topic));
            }
            return latest;
        }
    }

    public Changes(Timeline time) {
        this.time = time;
        exclusions = new Exclusions(time);
    }

    /** Marks earlier snapshots as outdated. They are rebuilt, but may still be served while the store is down. */
    public void doubt(int topic) {
        doubted.mark(topic, time.stamp());
    }

    /** Forbids serving earlier snapshots at all, because they show something that has been removed. */
    public void remove(int topic) {
        long stamp = time.stamp();
        removed.mark(topic, stamp);
        doubted.mark(topic, stamp);
    }

    /** Records a write, after which the member may be ranked and the board may no longer be empty. */
    public void write(int topic, String member) {
        long stamp = time.stamp();
        written.mark(topic, stamp);
        members.mark(cellOf(topic, member), stamp);
    }

    /** Records that a member was seen in a ranking at a stamp, so that it no longer passes for unknown. */
    public void sawRanked(Subject subject, String member, long stamp) {
        members.mark(cellOf(subject.origin().shardSetTopic(), member), stamp);
    }

    /** Outdates those earlier snapshots of a topic that show the member. */
    public void exclude(int topic, String member) {
        exclusions.add(topic, member);
    }

    public long lastDoubt(Subject subject) {
        return doubted.latest(subject.topics());
    }

    /** A period that has ended ignores writes. Otherwise each write today would outdate yesterday's empty snapshot. */
    long lastWrite(Subject subject) {
        return subject.origin().ranking().hasEnded()
                ? Long.MIN_VALUE
                : written.latest(subject.origin().shardSetTopic());
    }

    public long lastWrite(Subject subject, String member) {
        return members.latest(cellOf(subject.origin().shardSetTopic(), member));
    }

    boolean isDoubted(Subject subject, Snapshot snapshot) {
        long contradicted = exclusions.contradictedBy(subject, snapshot);
        if (contradicted != Exclusions.NONE) {
            doubted.mark(subject.origin().periodTopic(), contradicted);
        }
        return snapshot.stamp() <= lastDoubt(subject)
                || subject.origin().board().registration().isKnownDeleted();
    }

    boolean outdate(Subject subject, Snapshot snapshot) {
        return isDoubted(subject, snapshot) || (snapshot.isOfEmptyBoard() && snapshot.stamp() <= lastWrite(subject));
    }

    boolean forbid(Subject subject, Snapshot snapshot) {
        return snapshot.stamp() <= removed.latest(subject.topics())
                || subject.origin().board().registration().isKnownDeleted();
    }

    private static int cellOf(int topic, String member) {
        return spread(31 * topic + member.hashCode(), MEMBER_BITS);
    }

    private static int spread(int hash, int bits) {
        return (hash * 0x9E3779B9) >>> (Integer.SIZE - bits);
    }
}
