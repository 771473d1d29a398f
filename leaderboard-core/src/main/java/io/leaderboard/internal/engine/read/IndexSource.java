package io.leaderboard.internal.engine.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.RankStyle;
import io.leaderboard.internal.index.RankIndex;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Presents an index of all shards' members as one shard. Its futures are complete when they are returned. */
public record IndexSource(RankIndex index, Format format, long cap) implements Source {
    @Override
    public CompletableFuture<List<Slice>> read(int shard, List<Query> queries) {
        boolean dense = format.style() == RankStyle.DENSE;
        return completedFuture(queries.stream()
                .map(query -> index.answer(query, format.codec(), dense))
                .toList());
    }

    /** Each real shard applies the cap alone, so the index can have members past it. They are left out. */
    @Override
    public CompletableFuture<List<Position>> lookUp(int shard, List<byte[]> members) {
        if (index.size() <= cap) {
            return completedFuture(index.findAll(members));
        }
        List<Position> found = new ArrayList<>(members.size());
        for (byte[] member : members) {
            RankIndex.Ranked ranked = index.findRanked(member);
            if (ranked != null && ranked.ahead() < cap) {
                found.add(ranked.position());
            }
        }
        return completedFuture(found);
    }

    public long total() {
        return Math.min(cap, index.size());
    }

    public List<Entry> top(int count) {
        int end = (int) Math.min(count, total());
        return new Run(index.range(0, end), 0, 0, 0, total(), null).entries(format, 0, end);
    }

    public @Nullable Entry entry(byte[] member) {
        RankIndex.Ranked found = index.findRanked(member);
        if (found == null || found.ahead() >= cap) {
            return null;
        }
        Position position = found.position();
        int better = switch (format.style()) {
            case ORDINAL -> found.ahead();
            case COMPETITION -> index.countAhead(format.startOfRank(position), false);
            case DENSE -> index.countBetterScores(position);
        };
        return new Entry(format, position, better + 1L);
    }
}
