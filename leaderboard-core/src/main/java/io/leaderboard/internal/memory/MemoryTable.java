package io.leaderboard.internal.memory;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.ExactTop;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.SortedIndex;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One ranking of one shard. Not thread-safe. */
sealed class MemoryTable implements SortedIndex permits MemoryTopTable {
    final ScoreCodec codec;
    final RankTree ranks;
    private final int cap;
    private final Map<ByteBuffer, Position> byMember;
    private final @Nullable RankTree distinctScores;

    static MemoryTable of(Rules rules) {
        ExactTop exactTop = rules.exactTop();
        return exactTop == null
                ? new MemoryTable(rules, new HashMap<>())
                : new MemoryTopTable(rules, exactTop, new TreeMap<>());
    }

    MemoryTable(Rules rules, Map<ByteBuffer, Position> byMember) {
        this.byMember = byMember;
        codec = rules.codec();
        cap = rules.cap();
        ranks = new RankTree(codec);
        distinctScores = rules.dense() ? new RankTree(codec::compareScores) : null;
    }

    /** Returns this table under other rules. It sorts all members anew if an exact top is switched on or off. */
    MemoryTable under(Rules rules) {
        ExactTop limits = rules.exactTop();
        if (this instanceof MemoryTopTable top && limits != null) {
            top.limitTo(limits);
        } else if (this instanceof MemoryTopTable || limits != null) {
            MemoryTable other = of(rules);
            byMember.values().forEach(position -> other.put(codec.memberBytes(position), position));
            return other;
        }
        return this;
    }

    Set<ByteBuffer> members() {
        return byMember.keySet();
    }

    /** Returns whether the member's score, time or metadata changed. */
    boolean put(byte[] member, Position position) {
        Position old = byMember.put(ByteBuffer.wrap(member), position);
        if (old != null && codec.compare(old, position) == 0) {
            if (old.metadata().equals(position.metadata())) {
                return false;
            }
            unrank(old);
            rank(position);
            return true;
        }
        rank(position);
        if (old != null) {
            unrank(old);
        }
        if (cap > 0 && size() > cap) {
            remove(codec.memberBytes(ranks.range(cap, cap + 1).get(0)));
        }
        return true;
    }

    void remove(byte[] member) {
        Position old = byMember.remove(ByteBuffer.wrap(member));
        if (old != null) {
            unrank(old);
        }
    }

    void rank(Position position) {
        ranks.add(position);
        if (distinctScores != null) {
            distinctScores.add(position);
        }
    }

    void unrank(Position position) {
        ranks.remove(position);
        if (distinctScores != null) {
            long[] score = codec.score(position);
            if (countAhead(codec.startOf(score), false) == countAhead(codec.endOf(score), false)) {
                distinctScores.remove(position);
            }
        }
    }

    @Override
    public int size() {
        return byMember.size();
    }

    @Override
    public @Nullable Position find(byte[] member) {
        return byMember.get(ByteBuffer.wrap(member));
    }

    @Override
    public int countAhead(Position position, boolean orEqual) {
        return ranks.countAhead(position, orEqual);
    }

    @Override
    public int countBetterScores(Position position) {
        return requireNonNull(distinctScores).countAhead(position, false);
    }

    @Override
    public List<Position> range(int from, int to) {
        return ranks.range(from, to);
    }

    @Override
    public @Nullable Position findScore(long better) {
        Position any = requireNonNull(distinctScores).at(better);
        return any == null ? null : ranks.at(countAhead(codec.startOf(codec.score(any)), false));
    }
}
