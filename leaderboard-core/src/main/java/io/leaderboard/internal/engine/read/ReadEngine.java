package io.leaderboard.internal.engine.read;

import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.internal.model.Position;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a ranking's handles read from: the store, or a cache or a mirror in front of it. Futures may complete on an I/O thread. */
public interface ReadEngine {
    /** Returns the page if it is cached, and otherwise null. */
    default @Nullable RankPage hit(long offset, int size) {
        return null;
    }

    /** Works like {@link #hit(long, int)}, for a page with a member's own entry. */
    default @Nullable RankPage hit(long offset, int size, String member) {
        return null;
    }

    /** Returns whether an answer that is complete on return may be given to the caller as it is, without waiting for anything. */
    default boolean answersAtOnce() {
        return false;
    }

    /** Returns the engine that answers just now, which is another one while a mirror does not hold the ranking. */
    default ReadEngine answering() {
        return this;
    }

    /** Returns a value that changes whenever the top does, or null if only the store can tell. */
    default @Nullable Object localVersion() {
        return null;
    }

    CompletableFuture<? extends RankPage> page(PageRequest request);

    /** Runs a read whose result cannot show its age, on the {@link Reads} behind this engine. It is never served from a snapshot. */
    <T> CompletableFuture<T> value(Function<ReadEngine, CompletableFuture<T>> read);

    default CompletableFuture<Optional<RankEntry>> entry(String member) {
        return value(reads -> reads.entry(member));
    }

    default CompletableFuture<List<RankEntry>> entries(Collection<String> members) {
        return value(reads -> reads.entries(members));
    }

    default CompletableFuture<? extends ReadEngine> among(Collection<String> members) {
        return value(reads -> reads.among(members));
    }

    default CompletableFuture<OptionalDouble> percentile(String member) {
        return value(reads -> reads.percentile(member));
    }

    default CompletableFuture<Long> size() {
        return value(ReadEngine::size);
    }

    default CompletableFuture<Long> countByScore(BigDecimal min, BigDecimal max) {
        return value(reads -> reads.countByScore(min, max));
    }

    /** Reads what a write has done to a member's rank. It takes the positions before and after; the second only if the write has applied. */
    default CompletableFuture<Climb> climb(byte[] member, @Nullable Position previous, @Nullable Position reached) {
        return value(reads -> reads.climb(member, previous, reached));
    }

    /** Returns the top as it is in the store, for a watch. */
    default CompletableFuture<? extends RankPage> liveTop(int count) {
        return value(reads -> reads.liveTop(count));
    }

    /** Runs a read that does not go through this engine, and gives its entries the details that this engine's have. */
    default <T> CompletableFuture<T> detailed(
            Supplier<CompletableFuture<? extends T>> read,
            Function<T, Stream<RankEntry>> entriesOf,
            BiFunction<T, UnaryOperator<RankEntry>, T> change) {
        return read.get().thenApply(answer -> answer);
    }

    /** Works like {@link #detailed}, for a page. */
    default CompletableFuture<RankPage> detailedPage(Supplier<CompletableFuture<? extends RankPage>> read) {
        return read.get().thenApply(page -> page);
    }

    /** Returns entries that were read from {@link #pinned} as a stream shows them. */
    default List<RankEntry> streamed(List<RankEntry> entries) {
        return entries;
    }

    /** Returns uncached reads that stay on the current ranking, so that a stream does not change periods midway. */
    ReadEngine pinned();
}
