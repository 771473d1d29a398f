package io.leaderboard.internal.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.model.ExactTop;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.value.MemberHash;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * A table that keeps only its best members in order, and a sample of all. Its {@code ranks} hold every member ahead of the
 * read edge, and none from the write edge on. The two edges differ only during a refill. Null stands for no edge.
 */
final class MemoryTopTable extends MemoryTable {
    private static final int SCANNED_AT_ONCE = 500;

    private ExactTop limits;
    private final NavigableMap<ByteBuffer, Position> byMember;
    private final RankTree sample;
    private @Nullable Position readEdge;
    private @Nullable Position writeEdge;
    private String refillCursor = Scan.START;

    /** The map is sorted, so that a scan can go on after a member. */
    MemoryTopTable(Rules rules, ExactTop limits, NavigableMap<ByteBuffer, Position> byMember) {
        super(rules, byMember);
        this.limits = limits;
        this.byMember = byMember;
        sample = new RankTree(codec);
    }

    @Override
    void rank(Position position) {
        if (isAhead(position, writeEdge)) {
            ranks.add(position);
        }
        if (MemberHash.isSampled(codec.memberBytes(position))) {
            sample.add(position);
        }
    }

    @Override
    void unrank(Position position) {
        ranks.remove(position);
        sample.remove(position);
    }

    void limitTo(ExactTop other) {
        limits = other;
    }

    /** An edge is a position and so has a member's id. This moves an edge that has an erased one up to the next member. */
    void forgetInEdges(byte[] member) {
        if (readEdge != null && codec.isOf(readEdge, member)) {
            readEdge = above(readEdge);
        }
        if (writeEdge != null && codec.isOf(writeEdge, member)) {
            writeEdge = above(writeEdge);
            ranks.remove(writeEdge);
            readEdge = isAhead(writeEdge, readEdge) ? writeEdge : readEdge;
        }
    }

    private Position above(Position edge) {
        int ahead = ranks.countAhead(edge, false);
        return ahead > 0
                ? requireNonNull(ranks.at(ahead - 1L))
                : codec.place(codec.score(edge), codec.nanos(edge), new byte[1]);
    }

    /** Moves the edges up until no more members are in order than the limit. */
    void trim() {
        dropNeedlessEdges();
        while (ranks.size() > limits.most()) {
            Position last = requireNonNull(ranks.at(ranks.size() - 1));
            ranks.remove(last);
            writeEdge = last;
            readEdge = isAhead(last, readEdge) ? last : readEdge;
        }
    }

    private void dropNeedlessEdges() {
        if (ranks.size() == size()) {
            readEdge = null;
            writeEdge = null;
            refillCursor = Scan.START;
        }
    }

    boolean refill(boolean closed) {
        dropNeedlessEdges();
        if (!closed) {
            trim();
        }
        if (refillCursor.equals(Scan.START)) {
            if (readEdge == null || (!closed && ranks.size() >= limits.least())) {
                return false;
            }
            writeEdge = null;
        }
        Scan step = scan(refillCursor);
        step.positions().stream()
                .filter(position -> isAhead(position, writeEdge))
                .forEach(ranks::add);
        refillCursor = step.cursor();
        if (!closed) {
            trim();
        }
        if (refillCursor.equals(Scan.START)) {
            readEdge = writeEdge;
            return closed && readEdge != null;
        }
        return true;
    }

    Scan scan(String cursor) {
        Map<ByteBuffer, Position> rest =
                cursor.equals(Scan.START) ? byMember : byMember.tailMap(ByteBuffer.wrap(cursor.getBytes(UTF_8)), false);
        List<Position> found = new ArrayList<>();
        for (Position position : rest.values()) {
            found.add(position);
            if (found.size() == SCANNED_AT_ONCE) {
                return new Scan(found, codec.member(position));
            }
        }
        return new Scan(found, Scan.START);
    }

    @Override
    public @Nullable Edge edge() {
        Position edge = readEdge;
        return edge == null || ranks.size() == size() ? null : new Edge(edge, ranks.countAhead(edge, false));
    }

    @Override
    public int countAhead(Position position, boolean orEqual) {
        Edge edge = edge();
        if (edge == null || isAhead(position, edge.position())) {
            return ranks.countAhead(position, orEqual);
        }
        int sampled = sample.countAhead(position, orEqual) - sample.countAhead(edge.position(), false);
        return (int) edge.ahead() + MemberHash.MEMBERS_PER_SAMPLED * sampled;
    }

    @Override
    public @Nullable Position findSampled(long index) {
        Edge edge = edge();
        if (edge == null) {
            return null;
        }
        long skipped = (index - edge.ahead() + MemberHash.MEMBERS_PER_SAMPLED - 1) / MemberHash.MEMBERS_PER_SAMPLED;
        return sample.at(sample.countAhead(edge.position(), false) + skipped);
    }

    private boolean isAhead(Position position, @Nullable Position edge) {
        return edge == null || codec.compare(position, edge) < 0;
    }
}
