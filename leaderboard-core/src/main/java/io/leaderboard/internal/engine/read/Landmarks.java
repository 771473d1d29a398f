package io.leaderboard.internal.engine.read;

import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.internal.model.Position;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Estimates ranks in memory, from positions that were read off a ranking. Immutable. */
final class Landmarks {
    private static final int BYTES_PER_LANDMARK = 100;

    private final Format format;
    private final LandmarkTable members;
    private final @Nullable LandmarkTable scores;
    private final long total;
    private final @Nullable Position edge;
    private final long aheadOfEdge;

    /** {@code scores} is set on a dense board. {@code total} includes members past a cap. */
    Landmarks(
            Format format, LandmarkTable members, @Nullable LandmarkTable scores, long total, @Nullable Position edge) {
        this.format = format;
        this.members = members;
        this.scores = scores;
        this.total = total;
        this.edge = edge;
        aheadOfEdge = edge == null ? total : members.low(members.gapOf(edge, format.codec()));
    }

    /** Returns whether the position is surely among this many best. */
    boolean isWithin(long cap, Position position) {
        return cap == Long.MAX_VALUE || members.high(members.gapOf(position, format.codec())) < cap;
    }

    /** Returns the entry of a position behind the best ones, which are known. It never ranks better than those.
     *
     * @param hasFallen whether the member was among the best, so that the landmarks count its own old place as ahead of it
     */
    RankEntry entry(Position position, FixedSource best, boolean hasFallen) {
        Position start = format.startOfRank(position);
        if (best.size() > 0 && format.codec().compare(start, best.last()) < 0) {
            return new Entry(format, position, best.rankOf(position));
        }
        LandmarkTable table = scores == null ? members : scores;
        int gap = table.gapOf(start, format.codec());
        long margin = table.margin(gap);
        long ahead = table.middle(gap) - (hasFallen && scores == null ? 1 : 0);
        if (edge != null && format.codec().compare(start, edge) >= 0) {
            margin += Count.marginOf(table.high(gap) - aheadOfEdge);
            ahead = Math.min(ahead, total - 1);
        }
        long known = scores == null || best.size() == 0 ? best.size() : best.rankOf(best.last());
        return new Entry(format, position, Math.max(ahead, known) + 1, margin);
    }

    /** Returns the percentile of a position whose tie may end behind the best ones. */
    double percentile(Position position, FixedSource best, long cap) {
        long notWorse = members.middle(members.gapOf(format.endOfTie(position), format.codec()));
        return Standing.percentile(Math.max(notWorse, best.size()), Math.max(best.size() + 1L, Math.min(total, cap)));
    }

    /** Returns roughly how much of the heap the landmarks take. */
    long heapBytes() {
        return (long) BYTES_PER_LANDMARK * (members.size() + (scores == null ? 0 : scores.size()));
    }

    /** Returns the stored form, which docs/internals/storage.md describes. */
    byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeLong(total);
        LandmarkTable.writeBytes(out, edge == null ? new byte[0] : edge.bytes());
        members.write(out);
        if (scores != null) {
            scores.write(out);
        }
        return bytes.toByteArray();
    }

    static Landmarks parse(byte[] bytes, Format format) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        long total = in.readLong();
        byte[] edge = in.readNBytes(in.readUnsignedShort());
        LandmarkTable members = LandmarkTable.read(in, format.codec());
        LandmarkTable scores = format.style() == RankStyle.DENSE ? LandmarkTable.read(in, format.codec()) : null;
        return new Landmarks(
                format, members, scores, total, edge.length == 0 ? null : LandmarkTable.position(edge, format.codec()));
    }
}
