package io.leaderboard.cache;

import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.internal.board.Calls;
import io.leaderboard.internal.read.Reads;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a ranking's reads get their results. Futures may complete on an I/O thread. */
interface Answers {
    Calls calls();

    /** Returns the page if it can be had at once, having told the listener of the call. */
    @Nullable
    RankPage hit(String operation, long offset, int size);

    CompletableFuture<RankPage> page(PageRequest request);

    /** Runs a read whose result cannot say how old it is, and so is never served from anywhere else. */
    <T> CompletableFuture<T> value(Function<Reads, CompletableFuture<T>> read);

    Stream<RankEntry> stream();

    /** As {@link #value}, for a read that overload turns away. */
    default <T> CompletableFuture<T> dispensable(Function<Reads, CompletableFuture<T>> read) {
        return value(read);
    }

    /** As {@link #dispensable}, for a read that gives {@code none} if the member is not ranked. */
    default <T> CompletableFuture<T> lookUp(String member, T none, Function<Reads, CompletableFuture<T>> read) {
        return value(read);
    }
}
