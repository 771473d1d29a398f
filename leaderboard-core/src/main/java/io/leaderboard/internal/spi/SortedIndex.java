package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Positions in order, held in this process. */
public interface SortedIndex {
    int size();

    @Nullable
    Position find(byte[] member);

    /** Returns how many positions are ahead of this one. With {@code orEqual}, an equal position is counted too. */
    int countAhead(Position position, boolean orEqual);

    /** Returns how many distinct scores are better than this position's. */
    int countBetterScores(Position position);

    List<Position> range(int from, int to);

    /** Returns the first position that has this many distinct scores ahead of it, if the index counts those. */
    default @Nullable Position findScore(long better) {
        return null;
    }

    default @Nullable Edge edge() {
        return null;
    }

    /** Returns the first sampled position whose estimated index is at least this one, which is past the edge. */
    default @Nullable Position findSampled(long index) {
        return null;
    }

    default List<Position> findAll(List<byte[]> members) {
        return members.stream().map(this::find).filter(Objects::nonNull).toList();
    }

    default Slice answer(Query query, ScoreCodec codec, boolean dense) {
        Edge edge = edge();
        int ordered = edge == null ? size() : (int) edge.ahead();
        Position own = switch (query.anchor()) {
            case MEMBER -> find(query.bytes());
            case SCORE -> findScore(query.index());
            case LANDMARK -> query.index() < ordered ? null : findSampled(query.index());
            case INDEX, FROM, BEHIND -> null;
        };
        int anchor = own != null
                ? countAhead(own, false)
                : switch (query.anchor()) {
                    case INDEX, LANDMARK -> (int) Math.min(query.index(), size());
                    case FROM -> countAhead(new Position(query.bytes()), false);
                    case BEHIND -> countAhead(new Position(query.bytes()), true);
                    case MEMBER -> -1;
                    case SCORE -> size();
                };
        int start = Math.max(0, anchor - query.before());
        List<Position> entries;
        if (own != null && start == anchor && query.after() == 1) {
            entries = List.of(own);
        } else {
            entries = anchor < 0 || start >= ordered
                    ? List.of()
                    : range(start, Math.min(ordered, anchor + query.after()));
        }
        if (!query.ties() || entries.isEmpty()) {
            return new Slice(size(), anchor, start, entries, 0, 0, edge);
        }
        long[] score = codec.score(entries.get(0));
        int better = dense ? countBetterScores(entries.get(0)) : countAhead(codec.startOf(score), false);
        return new Slice(size(), anchor, start, entries, better, countAhead(codec.endOf(score), false), edge);
    }
}
