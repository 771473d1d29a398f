package io.leaderboard.internal.memory;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.index.RankIndex;
import io.leaderboard.internal.model.ExactTop;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.value.MemberHash;
import org.jspecify.annotations.Nullable;

/**
 * A table with an exact top. Its index has every member in order, but past the edge it answers from a sample. So a board
 * behaves here as it will on Redis.
 */
final class MemoryTopTable extends MemoryTable {
    private final RankIndex sample;
    private ExactTop limits;
    private @Nullable Position edge;

    MemoryTopTable(Rules rules, ExactTop limits, RankIndex ranks, MemoryFeed feed) {
        super(rules, ranks, feed);
        this.limits = limits;
        sample = new RankIndex(codec, false);
        members().filter(MemberHash::isSampled).forEach(member -> sample.put(requireNonNull(find(member))));
    }

    @Override
    boolean put(byte[] member, Position position) {
        if (MemberHash.isSampled(member)) {
            sample.put(position);
        }
        return super.put(member, position);
    }

    @Override
    void remove(byte[] member) {
        sample.remove(member);
        super.remove(member);
    }

    void limitTo(ExactTop other) {
        limits = other;
    }

    /** An edge is a position and so has a member's id. This moves an edge that has an erased one up to the next member. */
    void forgetInEdge(byte[] member) {
        Position old = edge;
        if (old != null && codec.isOf(old, member)) {
            edge = ordered() > 0
                    ? ranks.at(ordered() - 1L)
                    : codec.place(codec.score(old), codec.nanos(old), new byte[1]);
        }
    }

    /** Moves the edge up until no more members are in order than the limit. */
    void trim() {
        int ordered = ordered();
        if (ordered > limits.most() || ordered == size()) {
            edge = ranks.at(limits.most());
        }
    }

    /** Moves the edge down if too few members are in order, and removes that of a closed table. */
    void refill(boolean closed) {
        if (closed) {
            edge = null;
        } else if (ordered() < limits.least()) {
            edge = ranks.at(limits.most());
        } else {
            trim();
        }
    }

    @Override
    public @Nullable Edge edge() {
        int ordered = ordered();
        return edge == null || ordered == size() ? null : new Edge(edge, ordered);
    }

    @Override
    public int countAhead(Position position, boolean orEqual) {
        Edge end = edge();
        if (end == null || codec.compare(position, end.position()) < 0) {
            return ranks.countAhead(position, orEqual);
        }
        int sampled = sample.countAhead(position, orEqual) - sample.countAhead(end.position(), false);
        return (int) end.ahead() + MemberHash.MEMBERS_PER_SAMPLED * sampled;
    }

    @Override
    public @Nullable Position findSampled(long index) {
        Edge end = edge();
        if (end == null) {
            return null;
        }
        long skipped = (index - end.ahead() + MemberHash.MEMBERS_PER_SAMPLED - 1) / MemberHash.MEMBERS_PER_SAMPLED;
        return sample.at(sample.countAhead(end.position(), false) + skipped);
    }

    private int ordered() {
        return edge == null ? size() : ranks.countAhead(edge, false);
    }
}
