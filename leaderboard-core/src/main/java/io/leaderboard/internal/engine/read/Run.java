package io.leaderboard.internal.engine.read;

import io.leaderboard.RankStyle;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive positions of a whole ranking. Indexes count from 0 over all shards.
 *
 * @param start the index of the first position
 * @param anchor the index of the anchor that the run was read around, or -1 if it is not ranked or not in order
 * @param better how many members, or with dense ranks how many scores, are better than the first position
 * @param edge the ranking's edge, if that has cut the run short
 */
record Run(
        List<Position> positions,
        long start,
        long anchor,
        long better,
        long total,
        @Nullable Position edge) {
    static Run of(Slice slice, @Nullable Position edge) {
        return new Run(slice.entries(), slice.start(), slice.anchor(), slice.better(), slice.size(), edge);
    }

    static Run empty(long total) {
        return new Run(List.of(), 0, -1, 0, total, null);
    }

    /** Returns the run around an anchor that is not ahead of the edge. */
    static Run past(Position edge, long total) {
        return new Run(List.of(), 0, -1, 0, total, edge);
    }

    long end() {
        return start + positions.size();
    }

    Position at(long index) {
        return positions.get((int) (index - start));
    }

    /** Renumbers the run so that its anchor has this index. Writes may have moved the anchor since it was counted. */
    Run anchoredAt(long index) {
        if (anchor < 0) {
            return this;
        }
        long movedStart = start + index - anchor;
        long movedBetter = better == start ? movedStart : Math.min(better, movedStart);
        return new Run(
                positions,
                movedStart,
                index,
                movedBetter,
                positions.isEmpty() ? total : Math.max(total, movedStart + positions.size()),
                edge);
    }

    /**
     * Returns the run with this member's position at the anchor. The member may have moved since its position was read.
     * It is then shown once, at the old position.
     */
    Run holding(Position own, Format format) {
        ScoreCodec codec = format.codec();
        if (anchor < 0 || (anchor < end() && codec.compare(at(anchor), own) == 0)) {
            return this;
        }
        List<Position> held = new ArrayList<>(positions);
        byte[] member = codec.memberBytes(own);
        held.removeIf(position -> Arrays.equals(codec.memberBytes(position), member));
        int index = -Collections.binarySearch(held, own, codec) - 1;
        held.add(index, own);
        boolean sameFirstScore = !positions.isEmpty() && codec.compareScores(held.get(0), positions.get(0)) == 0;
        return new Run(
                held,
                start,
                start + index,
                sameFirstScore ? better : start,
                total + held.size() - positions.size(),
                edge);
    }

    /** Returns the run's entries with their ranks, from index {@code from} up to but not including {@code to}. */
    List<Entry> entries(Format format, long from, long to) {
        List<Entry> entries = new ArrayList<>(positions.size());
        long rank = format.sharesRanks() ? better + 1 : start + 1;
        for (long index = start; index < Math.min(to, end()); index++) {
            if (index > start
                    && (!format.sharesRanks() || format.codec().compareScores(at(index - 1), at(index)) != 0)) {
                rank = format.style() == RankStyle.DENSE ? rank + 1 : index + 1;
            }
            if (index >= from) {
                entries.add(new Entry(format, at(index), Math.max(1, rank)));
            }
        }
        return entries;
    }
}
