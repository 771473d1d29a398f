package io.leaderboard.internal.memory;

import io.leaderboard.internal.index.RankIndex;
import io.leaderboard.internal.model.ExactTop;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.SortedIndex;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One ranking of one shard. Not thread-safe. */
sealed class MemoryTable implements SortedIndex permits MemoryTopTable {
    private static final int SCANNED_AT_ONCE = 500;

    final ScoreCodec codec;
    final RankIndex ranks;
    private final int cap;
    private final MemoryFeed feed;

    static MemoryTable of(Rules rules, MemoryFeed feed) {
        return new MemoryTable(rules, new RankIndex(rules.codec(), rules.dense()), feed).under(rules);
    }

    MemoryTable(Rules rules, RankIndex ranks, MemoryFeed feed) {
        this.ranks = ranks;
        this.feed = feed;
        codec = rules.codec();
        cap = rules.cap();
    }

    /** Returns this table under other rules. */
    MemoryTable under(Rules rules) {
        ExactTop limits = rules.exactTop();
        if (this instanceof MemoryTopTable top && limits != null) {
            top.limitTo(limits);
        } else if (limits != null) {
            return new MemoryTopTable(rules, limits, ranks, feed);
        } else if (this instanceof MemoryTopTable) {
            return new MemoryTable(rules, ranks, feed);
        }
        return this;
    }

    final Stream<byte[]> members() {
        return ranks.range(0, size()).stream().map(codec::memberBytes);
    }

    /** Returns whether the member's score, time or metadata changed. */
    boolean put(byte[] member, Position position) {
        if (ranks.put(position) == RankIndex.UNCHANGED) {
            return false;
        }
        feed.note(member);
        Position past = cap == 0 ? null : ranks.at(cap);
        if (past != null) {
            remove(codec.memberBytes(past));
        }
        return true;
    }

    void remove(byte[] member) {
        if (ranks.remove(member) != RankIndex.UNCHANGED) {
            feed.note(member);
        }
    }

    final Scan scan(String cursor) {
        return ranks.scan(cursor, SCANNED_AT_ONCE);
    }

    @Override
    public int size() {
        return ranks.size();
    }

    @Override
    public @Nullable Position find(byte[] member) {
        return ranks.find(member);
    }

    @Override
    public int countAhead(Position position, boolean orEqual) {
        return ranks.countAhead(position, orEqual);
    }

    @Override
    public int countBetterScores(Position position) {
        return ranks.countBetterScores(position);
    }

    @Override
    public List<Position> range(int from, int to) {
        return ranks.range(from, to);
    }

    @Override
    public @Nullable Position findScore(long better) {
        return ranks.findScore(better);
    }
}
