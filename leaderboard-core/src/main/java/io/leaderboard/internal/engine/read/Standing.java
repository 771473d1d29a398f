package io.leaderboard.internal.engine.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Where a member stands in a whole ranking.
 *
 * @param ahead the members ahead of it
 * @param counted for a rank, the members or dense scores that rank better. For a percentile, the members with its score or
 *     a better one
 */
record Standing(Position position, long ahead, Count counted, long total) {
    private static final int MEMBERS_PER_ROUND = 200;

    Entry entry(Format format) {
        return counted.entry(format, position, total);
    }

    /** Returns the percentile of a member whose score this many have or beat. An estimate may be out of range. */
    static double percentile(long notWorse, long total) {
        return 100.0 * (double) (total - Math.min(total, Math.max(1, notWorse))) / (double) total;
    }

    /** Asks each member's own shard and then the others. It leaves out members that are unranked or past the cap. */
    static CompletableFuture<List<Standing>> of(
            Source source, Format format, List<byte[]> members, boolean percentile) {
        return Futures.inPieces(
                members,
                MEMBERS_PER_ROUND,
                piece -> source.atHomes(piece, (home, own) -> atHome(source, format, home, own, percentile))
                        .thenCompose(
                                found -> addOtherShards(source, format, found, percentile || format.sharesRanks())));
    }

    /** A member's standing on its own shard, and the position that {@code counted} reaches up to. */
    private record Local(int home, Standing standing, Position countedTo) {}

    private static CompletableFuture<List<Local>> atHome(
            Source source, Format format, int home, List<byte[]> members, boolean percentile) {
        List<Query> queries = members.stream()
                .map(member -> Query.atMember(member).taking(0, 1, percentile || format.sharesRanks()))
                .toList();
        return source.read(home, queries)
                .thenApply(slices -> slices.stream()
                        .filter(slice -> slice.anchor() >= 0)
                        .map(slice -> local(format, home, slice, percentile))
                        .toList());
    }

    private static Local local(Format format, int home, Slice slice, boolean percentile) {
        Position own = slice.entries().get(0);
        Position countedTo = percentile ? format.endOfTie(own) : format.startOfRank(own);
        long better = format.sharesRanks() ? slice.better() : slice.anchor();
        Count counted = Count.of(slice, percentile ? slice.notWorse() : better, countedTo, format.codec());
        return new Local(home, new Standing(own, slice.anchor(), counted, slice.size()), countedTo);
    }

    private static CompletableFuture<List<Standing>> addOtherShards(
            Source source, Format format, List<Local> found, boolean ties) {
        return Futures.each(source.shards(), shard -> {
                    List<Query> counts = new ArrayList<>();
                    for (Local local : found) {
                        if (local.home() != shard) {
                            counts.add(Query.from(local.standing().position()));
                            if (ties) {
                                counts.add(Query.from(local.countedTo()));
                            }
                        }
                    }
                    return (counts.isEmpty() ? completedFuture(List.<Slice>of()) : source.read(shard, counts))
                            .thenApply(List::iterator);
                })
                .thenApply(answers -> found.stream()
                        .map(local -> sum(local, answers, ties, format.codec()))
                        .filter(standing -> standing.ahead() < source.cap())
                        .toList());
    }

    private static Standing sum(Local local, List<Iterator<Slice>> answers, boolean ties, ScoreCodec codec) {
        long ahead = local.standing().ahead();
        long total = local.standing().total();
        Count counted = local.standing().counted();
        for (int shard = 0; shard < answers.size(); shard++) {
            if (shard != local.home()) {
                Slice atPosition = answers.get(shard).next();
                Slice atRank = ties ? answers.get(shard).next() : atPosition;
                ahead += atPosition.anchor();
                total += atPosition.size();
                counted = counted.plus(Count.of(atRank, atRank.anchor(), local.countedTo(), codec));
            }
        }
        return new Standing(local.standing().position(), ahead, counted, total);
    }
}
