package io.leaderboard.internal.concurrent;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Makes streams that hold one page at a time. {@code flatMap} cannot, because it buffers and reads ahead. */
public final class Paged {
    private Paged() {}

    /** Streams the items of all pages. {@code next} gets the previous page, or null for the first one. */
    public static <P, T> Stream<T> stream(Function<@Nullable P, Optional<P>> next, Function<P, List<T>> items) {
        int traits = Spliterator.ORDERED | Spliterator.NONNULL;
        Spliterator<T> all = new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, traits) {
            private @Nullable P page;
            private Spliterator<T> rest = Spliterators.emptySpliterator();
            private boolean ended;

            @Override
            public boolean tryAdvance(Consumer<? super T> action) {
                while (!ended && !rest.tryAdvance(action)) {
                    page = next.apply(page).orElse(null);
                    ended = page == null;
                    rest = page == null ? rest : items.apply(page).spliterator();
                }
                return !ended;
            }
        };
        return StreamSupport.stream(all, false);
    }

    /** Reads a range in pieces of at most this size, each when it is asked for. {@code read} gets its start and its size. */
    public static <T> Iterator<T> ranges(long from, long to, int size, BiFunction<Long, Integer, T> read) {
        Iterator<Long> starts =
                Stream.iterate(from, start -> start < to, start -> start + size).iterator();
        return iterator(starts::hasNext, () -> {
            long start = starts.next();
            return read.apply(start, (int) Math.min(size, to - start));
        });
    }

    public static <T> Iterator<T> iterator(BooleanSupplier hasNext, Supplier<T> next) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return hasNext.getAsBoolean();
            }

            @Override
            public T next() {
                return next.get();
            }
        };
    }

    /** Cuts a list into pieces of at most this size. */
    public static <T> List<List<T>> pieces(List<T> items, int size) {
        return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
                .mapToObj(from -> items.subList(from, Math.min(items.size(), from + size)))
                .toList();
    }

    /** Hands a stream to an action in pieces of at most this size, without reading ahead. */
    public static <T> void forEachPiece(Stream<T> items, int size, Consumer<List<T>> action) {
        List<T> piece = new ArrayList<>();
        items.forEachOrdered(item -> {
            piece.add(item);
            if (piece.size() == size) {
                action.accept(List.copyOf(piece));
                piece.clear();
            }
        });
        if (!piece.isEmpty()) {
            action.accept(piece);
        }
    }
}
