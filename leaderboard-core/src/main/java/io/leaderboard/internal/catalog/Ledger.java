package io.leaderboard.internal.catalog;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.StoredText;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The records of one generation of a board whose keys start with a prefix. Callers leave the prefix out. */
public record Ledger(Registry registry, String list, String prefix) {
    public static final int PAGE = 256;

    public Ledger under(String more) {
        return new Ledger(registry, list, prefix + more);
    }

    /** Returns the records of one kind in a whole ledger. The partition's name must be escaped, and is empty for the board itself. */
    public Ledger of(StoredKind kind, String partition) {
        return under(kind.ledgerPlace().prefix(partition));
    }

    public CompletableFuture<Optional<String>> get(String key) {
        return registry.get(list, prefix + key);
    }

    /** Replaces the expected value, where null stands for absent, and returns the value afterwards. */
    public CompletableFuture<Optional<String>> swap(String key, @Nullable String expected, @Nullable String value) {
        return registry.compareAndSet(list, prefix + key, expected, value);
    }

    /** Returns the value that the key had before. */
    public CompletableFuture<Optional<String>> putIfAbsent(String key, String value) {
        return registry.putIfAbsent(list, prefix + key, value);
    }

    /** Works like {@link #swap}, but returns whether the key has the new value afterwards. */
    public CompletableFuture<Boolean> replace(String key, @Nullable String expected, @Nullable String value) {
        return swap(key, expected, value).thenApply(Optional.ofNullable(value)::equals);
    }

    /**
     * Stores what a function makes of the present record, unless that is null, and asks it again if another caller comes in
     * between. Returns the record afterwards.
     */
    public CompletableFuture<Optional<String>> update(String key, Function<Optional<String>, @Nullable String> change) {
        return get(key).thenCompose(stored -> update(key, stored, change));
    }

    private CompletableFuture<Optional<String>> update(
            String key, Optional<String> expected, Function<Optional<String>, @Nullable String> change) {
        String next = change.apply(expected);
        return next == null
                ? CompletableFuture.completedFuture(expected)
                : swap(key, expected.orElse(null), next)
                        .thenCompose(after -> after.equals(Optional.of(next))
                                ? CompletableFuture.completedFuture(after)
                                : update(key, after, change));
    }

    /** Stores a value if the present record passes the test. */
    public CompletableFuture<Void> putIf(String key, String value, Predicate<Optional<String>> test) {
        return update(key, stored -> test.test(stored) ? value : null).thenAccept(ignored -> {});
    }

    /** Returns a record that is a number, or the lowest {@code long} if there is none. */
    CompletableFuture<Long> number(String key) {
        return get(key).thenApply(found -> found.map(Ledger::parseNumber).orElse(Long.MIN_VALUE));
    }

    /** Stores a number unless the record has a higher one. It saves a read by guessing that there is no record. */
    public CompletableFuture<Void> raise(String key, long number) {
        Predicate<String> isEnough = stored -> parseNumber(stored) >= number;
        return update(key, Optional.empty(), stored -> stored.filter(isEnough).isEmpty() ? Long.toString(number) : null)
                .thenAccept(ignored -> {});
    }

    static long parseNumber(String record) {
        return StoredText.number("record of a board", record);
    }

    /** Returns the next records in order of their keys; the empty key starts at the first. */
    public CompletableFuture<List<Map.Entry<String, String>>> page(String afterKey) {
        return registry.list(list, prefix, afterKey.isEmpty() ? "" : prefix + afterKey, PAGE)
                .thenApply(page -> page.stream()
                        .map(entry -> Map.entry(entry.getKey().substring(prefix.length()), entry.getValue()))
                        .toList());
    }

    public CompletableFuture<Boolean> hasAny() {
        return page("").thenApply(page -> !page.isEmpty());
    }

    /** Runs a task for every record. The tasks of one page run at the same time. */
    public CompletableFuture<Void> forEach(BiFunction<String, String, CompletableFuture<?>> task) {
        return forEach(PAGE, task);
    }

    public CompletableFuture<Void> forEach(int atOnce, BiFunction<String, String, CompletableFuture<?>> task) {
        AtomicReference<String> after = new AtomicReference<>("");
        return Futures.repeat(() -> page(requireNonNull(after.get())).thenCompose(page -> {
            page.forEach(entry -> after.set(entry.getKey()));
            return Futures.forAll(page, atOnce, entry -> task.apply(entry.getKey(), entry.getValue()))
                    .thenApply(ignored -> page.size() == PAGE);
        }));
    }

    /** Reads all records into memory, so it suits only a prefix that has few. */
    public CompletableFuture<Map<String, String>> all() {
        Map<String, String> all = new LinkedHashMap<>();
        return forEach((key, value) -> {
                    all.put(key, value);
                    return Futures.done();
                })
                .thenApply(ignored -> all);
    }

    /** Works like {@link #all()}, and reads each key and value. */
    <V> CompletableFuture<Map<String, V>> all(Function<String, String> keys, Function<String, V> values) {
        return all().thenApply(all -> all.entrySet().stream()
                .collect(Collectors.toMap(keys.compose(Map.Entry::getKey), values.compose(Map.Entry::getValue))));
    }

    /** The stream blocks while it reads each page. */
    public Stream<Map.Entry<String, String>> records() {
        return recordsAfter("");
    }

    Stream<Map.Entry<String, String>> recordsAfter(String key) {
        return Paged.stream(
                before -> before != null && before.size() < PAGE
                        ? Optional.empty()
                        : Optional.of(Futures.await(
                                page(before == null ? key : before.get(PAGE - 1).getKey()))),
                (List<Map.Entry<String, String>> page) -> page);
    }

    public CompletableFuture<Void> clear() {
        return removeIf(key -> true);
    }

    public CompletableFuture<Void> removeIf(Predicate<String> keys) {
        return forEach((key, value) -> keys.test(key) ? swap(key, value, null) : Futures.done());
    }

    /** Removes these records, unless they have changed. */
    CompletableFuture<Void> remove(Collection<Map.Entry<String, String>> records) {
        return Futures.forAll(records, record -> swap(record.getKey(), record.getValue(), null));
    }
}
