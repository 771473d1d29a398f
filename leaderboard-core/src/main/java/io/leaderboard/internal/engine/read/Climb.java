package io.leaderboard.internal.engine.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a write has put a member, and whom it has passed on the way. */
public record Climb(
        OptionalLong previousRank, Optional<RankEntry> entry, List<RankEntry> overtaken, Optional<RankEntry> ahead) {
    private static final int MOST_OVERTAKEN = 10;

    public Stream<RankEntry> entries() {
        return Stream.concat(Stream.concat(entry.stream(), ahead.stream()), overtaken.stream());
    }

    public Climb map(UnaryOperator<RankEntry> change) {
        return new Climb(
                previousRank, entry.map(change), overtaken.stream().map(change).toList(), ahead.map(change));
    }

    /** @param reached where the write has put the member, or null if it has changed nothing */
    static CompletableFuture<Climb> read(
            Reader reader, byte[] member, @Nullable Position previous, @Nullable Position reached) {
        boolean moved = reached != null;
        return Standing.of(reader.source(), reader.format(), List.of(member), false)
                .thenCompose(found -> {
                    Entry own = found.isEmpty() ? null : found.get(0).entry(reader.format());
                    CompletableFuture<OptionalLong> rank = moved && previous != null
                            ? rankAt(reader, previous, own)
                            : completedFuture(
                                    moved || own == null ? OptionalLong.empty() : OptionalLong.of(own.rank()));
                    if (own == null) {
                        return rank.thenApply(was -> new Climb(was, Optional.empty(), List.of(), Optional.empty()));
                    }
                    CompletableFuture<List<RankEntry>> passed =
                            reached != null ? passed(reader, own, previous, reached) : completedFuture(List.of());
                    CompletableFuture<Optional<RankEntry>> ahead = justAhead(reader, own.position());
                    return CompletableFuture.allOf(rank, passed, ahead)
                            .thenApply(
                                    ignored -> new Climb(rank.join(), Optional.of(own), passed.join(), ahead.join()));
                });
    }

    /** A later write may have moved the member on, and tells of those that it has passed itself. */
    private static CompletableFuture<List<RankEntry>> passed(
            Reader reader, Entry own, @Nullable Position previous, Position reached) {
        Format format = reader.format();
        Position after = format.codec().compareScores(own.position(), reached) == 0 ? own.position() : reached;
        Position last = format.sharesRanks() ? format.endOfTie(after) : after;
        Position end = previous == null || !format.sharesRanks() ? previous : format.endOfTie(previous);
        return reader.page(new Bookmark(last, true, null), MOST_OVERTAKEN + 1)
                .thenApply(page -> page.rows().stream()
                        .filter(other -> !other.member().equals(own.member())
                                && (end == null || format.codec().compare(other.position(), end) < 0))
                        .limit(MOST_OVERTAKEN)
                        .<RankEntry>map(other -> other)
                        .toList());
    }

    private static CompletableFuture<Optional<RankEntry>> justAhead(Reader reader, Position position) {
        return reader.page(new Bookmark(reader.format().startOfRank(position), false, null), 1)
                .thenApply(page -> page.entries().stream().findAny());
    }

    /** Returns the rank that the member would have at a position that it has left. */
    private static CompletableFuture<OptionalLong> rankAt(Reader reader, Position position, @Nullable Entry own) {
        Format format = reader.format();
        Position start = format.startOfRank(position);
        Position ahead = own != null && format.codec().compare(own.position(), start) < 0 ? own.position() : null;
        // An estimate may not have counted the member, and must not make a climb look like a fall.
        long least = own == null || ahead == null ? 1 : own.rank();
        return countAhead(reader, start)
                .thenCombine(wasCutFromTie(reader, position, own), Map::entry)
                .thenCompose(found -> {
                    long others = Math.max(0, found.getKey() - (ahead == null ? 0 : 1));
                    if (others >= reader.source().cap() || found.getValue()) {
                        return completedFuture(OptionalLong.empty());
                    }
                    return (format.style() == RankStyle.DENSE
                                    ? betterScores(reader, position, ahead)
                                    : completedFuture(others))
                            .thenApply(better -> OptionalLong.of(Math.max(least, better + 1)));
                });
    }

    /** A cap can fall within a tie, and those behind it have no rank. */
    private static CompletableFuture<Boolean> wasCutFromTie(Reader reader, Position position, @Nullable Entry own) {
        long cap = reader.source().cap();
        int self = own != null && reader.format().codec().compare(own.position(), position) < 0 ? 1 : 0;
        return cap == Long.MAX_VALUE || !reader.format().sharesRanks()
                ? completedFuture(false)
                : countAhead(reader, position).thenApply(count -> count - self >= cap);
    }

    /** The member's new score does not count, unless another has it too. */
    private static CompletableFuture<Long> betterScores(Reader reader, Position position, @Nullable Position own) {
        CompletableFuture<Boolean> isAlone = own == null
                ? completedFuture(false)
                : countAhead(reader, reader.format().endOfTie(own))
                        .thenCombine(
                                countAhead(reader, reader.format().startOfRank(own)), (end, start) -> end - start == 1);
        return justAhead(reader, position)
                .thenCombine(
                        isAlone,
                        (last, alone) -> Math.max(0, last.map(RankEntry::rank).orElse(0L) - (alone ? 1 : 0)));
    }

    /** A count that passes an edge is an estimate, which can be above the size. */
    private static CompletableFuture<Long> countAhead(Reader reader, Position position) {
        return reader.source()
                .readAll(Query.from(position))
                .thenApply(slices -> Math.min(
                        slices.stream().mapToLong(Slice::anchor).sum(),
                        slices.stream().mapToLong(Slice::size).sum()));
    }
}
