package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/**
 * The time up to which each handler has settled every period. Handles remember it and write it back, so it outlives a
 * loss of data, which the progress in each partition does not. Once a loss is accepted, the handler gets no period up to
 * that time again: it was paid from whole standings, and may have other winners now.
 */
public final class PaidPeriods {
    private static final String PAID = "paid/";
    private static final String EXCLUDED = "excluded/";

    /** The board and the partitions that one worker keeps house for. */
    public record Share(int index, int count) {
        public boolean has(ShardSetAddress shardSet) {
            return Names.bucket(shardSet.id(), count) == index;
        }
    }

    private final Registration board;
    private final Declarations declarations;
    private final Map<String, Long> known = new ConcurrentHashMap<>();

    PaidPeriods(Registration board, Declarations declarations) {
        this.board = board;
        this.declarations = declarations;
    }

    /** Records that a handler has settled every period of a share that ended at or before a time. */
    public CompletableFuture<Void> advance(String handler, Share share, Instant time) {
        return raise(key(handler, share), time.toEpochMilli());
    }

    /** Returns the time up to which the periods of a shard set were paid before a loss. */
    public Instant beforeLoss(String handler, ShardSetAddress shardSet) {
        return Instant.ofEpochMilli(under(EXCLUDED + handler + "/").entrySet().stream()
                .filter(record -> shareOf(record.getKey()).has(shardSet))
                .mapToLong(Map.Entry::getValue)
                .reduce(Long.MIN_VALUE, Math::max));
    }

    /** Returns the time up to which every handler has settled every period, or the latest of all times if there is no handler. */
    Instant byAll() {
        return declarations.handlers().stream()
                .map(this::by)
                .min(Comparator.naturalOrder())
                .orElse(Instant.MAX);
    }

    /** The number of workers may have changed, so each complete set of shares is a proof of its own. */
    private Instant by(String handler) {
        return under(PAID + handler + "/").entrySet().stream()
                .collect(Collectors.groupingBy(
                        record -> shareOf(record.getKey()).count, Collectors.summarizingLong(Map.Entry::getValue)))
                .entrySet()
                .stream()
                .filter(shares -> shares.getValue().getCount() == shares.getKey())
                .map(shares -> Instant.ofEpochMilli(shares.getValue().getMin()))
                .reduce(declarations.since(handler), BinaryOperator.maxBy(Comparator.naturalOrder()));
    }

    /** Returns whether {@link #advance} would record anything. */
    public boolean isBefore(String handler, Share share, Instant time) {
        return known.getOrDefault(key(handler, share), Long.MIN_VALUE) < time.toEpochMilli();
    }

    private static String key(String handler, Share share) {
        return PAID + handler + "/" + share.index + "/" + share.count;
    }

    /** Learns the records, and writes back what the store has lost. */
    public CompletableFuture<Void> restore() {
        Map<String, Long> before = new HashMap<>(known);
        return records().all(key -> key, Ledger::parseNumber).thenCompose(stored -> {
            stored.forEach((key, time) -> known.merge(key, time, Math::max));
            before.entrySet()
                    .removeIf(own -> stored.containsKey(own.getKey()) && stored.get(own.getKey()) >= own.getValue());
            return Futures.forAll(before.entrySet(), own -> records().raise(own.getKey(), own.getValue()));
        });
    }

    /**
     * Keeps the handlers from all that they had settled while the data was whole. A later time proves nothing, because
     * lost periods look as if nothing were owed. Blocks.
     */
    void excludeUpTo(Instant soundAt) {
        Futures.awaitWrite(restore());
        Futures.awaitWrite(Futures.forAll(
                under(PAID).entrySet(),
                paid -> raise(EXCLUDED + paid.getKey(), Math.min(paid.getValue(), soundAt.toEpochMilli()))));
    }

    /** Returns the known records with a prefix, by the rest of their keys. */
    private Map<String, Long> under(String prefix) {
        return known.entrySet().stream()
                .filter(record -> record.getKey().startsWith(prefix))
                .collect(Collectors.toMap(record -> record.getKey().substring(prefix.length()), Map.Entry::getValue));
    }

    private CompletableFuture<Void> raise(String key, long millis) {
        if (known.getOrDefault(key, Long.MIN_VALUE) >= millis) {
            return Futures.done();
        }
        known.merge(key, millis, Math::max);
        return records().raise(key, millis);
    }

    private static Share shareOf(String key) {
        return StoredText.parse("share of a worker", key, text -> {
            String[] parts = text.split("/", 2);
            return new Share(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
        });
    }

    private Ledger records() {
        return board.records(StoredKind.PAID_PERIODS);
    }
}
