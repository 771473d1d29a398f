package io.leaderboard.internal.catalog;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.calls.Calls;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.SharedCall;
import io.leaderboard.internal.spi.ShardMemory;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.StoredText;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The losses that are recorded with a board and not yet accepted, and one handle's copy of them. */
public final class Losses {
    private static final Logger LOG = LoggerFactory.getLogger(Losses.class);
    private static final String WHOLE_BOARD = "";
    private static final String EXCUSED = "excused";
    private static final long READERS_WAIT_MILLIS = 250;

    /**
     * One record.
     *
     * @param noticedMillis the server's time when it was noticed
     * @param soundAt the board's time when its data was last known to be whole
     */
    public record Loss(long noticedMillis, Instant soundAt) {
        static Loss parse(String record) {
            return StoredText.parse("record of a loss", record, text -> {
                String[] parts = text.split(" ", 2);
                return new Loss(Long.parseLong(parts[0]), Instant.ofEpochMilli(Long.parseLong(parts[1])));
            });
        }

        String text() {
            return noticedMillis + " " + soundAt.toEpochMilli();
        }
    }

    private final Registration board;
    private final Declarations declarations;
    private final PaidPeriods paidPeriods;
    private final Calls calls;
    private final boolean possible;
    private final AtomicBoolean loadIsDue;
    private final SharedCall<Boolean> loading = new SharedCall<>();
    private volatile CompletableFuture<?> readersWait = Futures.done();
    private volatile boolean answers = true;
    private volatile @Nullable Losses source;
    // By escaped partition. The map is replaced under this object's lock.
    private volatile Map<String, Loss> known = Map.of();
    private long changes;
    private boolean awaitsAcceptance;

    Losses(Registration board, Declarations declarations, PaidPeriods paidPeriods, Calls calls) {
        this.board = board;
        this.declarations = declarations;
        this.paidPeriods = paidPeriods;
        this.calls = calls;
        possible = !board.backend().shards().memory().equals(ShardMemory.NONE);
        loadIsDue = new AtomicBoolean(possible);
    }

    /** Returns whether this handle knows of a loss that affects the shard set. It asks the store at most once a second, and never waits. */
    public boolean affect(ShardSetAddress shardSet) {
        if (loadIsDue.get() && loadIsDue.compareAndSet(true, false)) {
            loadForReaders();
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run)
                    .execute(() -> loadIsDue.set(true));
        }
        Losses other = source;
        return (!known.isEmpty() && of(shardSet).isPresent())
                || (other != null && other.affect(ShardSetAddress.root(other.board)));
    }

    /** Makes this handle's pages also tell of the losses of the board that its scores are worked out from. */
    public void showAlso(Losses ofSource) {
        source = ofSource;
    }

    /**
     * Returns what a read waits for, so that its page tells the present state. It never fails, and it does not wait for
     * long, because the ledger's server may be down while the shards' servers answer.
     */
    public CompletableFuture<?> beforeAnswering(ShardSetAddress shardSet) {
        if (affect(shardSet)) {
            loadForReaders();
        }
        return readersWait;
    }

    /** Returns the known loss that affects a shard set. One of the board itself affects its partitions too. */
    public Optional<Loss> of(ShardSetAddress shardSet) {
        Map<String, Loss> all = known;
        return Optional.ofNullable(all.getOrDefault(WHOLE_BOARD, all.get(shardSet.partitionKey())));
    }

    /** Returns the known losses in words. */
    public List<String> describe() {
        return known.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(loss -> "the store has lost data of " + ShardSetAddress.ofKey(board, loss.getKey())
                        + ", as was noticed at " + Instant.ofEpochMilli(loss.getValue().noticedMillis))
                .toList();
    }

    /**
     * Returns the time by which a write is late. It stands still while payments wait, so that the scores of every period that is open or unpaid can be repaired. */
    public Instant closingTime(Instant now) {
        if (known.isEmpty() || !declarations.hasHandlersOrArchives()) {
            return now;
        }
        Instant paid = paidPeriods.byAll();
        Instant paidAndOver = paid.isBefore(now)
                ? paid.plus(Objects.requireNonNullElse(board.maintenance().grace(), Duration.ZERO))
                : now;
        return Stream.concat(
                        Stream.of(now, paidAndOver), known.values().stream().map(Loss::soundAt))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** Reads the records, and writes back one of the whole board that the store has lost. */
    public CompletableFuture<Void> load() {
        long began = changes();
        Loss own = known.get(WHOLE_BOARD);
        return records().page("").thenCompose(page -> {
            Map<String, Loss> stored = new HashMap<>();
            page.forEach(record -> stored.put(record.getKey().substring(1), Loss.parse(record.getValue())));
            if (page.size() == Ledger.PAGE) {
                // So many partitions have lost data that the others cannot be trusted either.
                stored.putIfAbsent(WHOLE_BOARD, Loss.parse(page.get(0).getValue()));
            } else if (own != null && !stored.containsKey(WHOLE_BOARD)) {
                return isExcused(own.noticedMillis)
                        .thenCompose(accepted -> accepted
                                ? Futures.done()
                                : store(WHOLE_BOARD, own).thenRun(() -> stored.put(WHOLE_BOARD, own)))
                        .thenRun(() -> adopt(stored, began));
            }
            adopt(stored, began);
            return Futures.done();
        });
    }

    /** Ends the state of loss. What any store saw before now is excused, so that a late witness does not begin it again. Blocks. */
    public void accept() {
        Futures.awaitWrite(board.backend().time().refresh());
        Collection<Loss> losses =
                Futures.awaitWrite(records().all(key -> key, Loss::parse)).values();
        losses.stream().map(Loss::soundAt).min(Comparator.naturalOrder()).ifPresent(paidPeriods::excludeUpTo);
        long latest = losses.stream().mapToLong(Loss::noticedMillis).reduce(serverMillis(), Math::max);
        Futures.awaitWrite(board.records(StoredKind.EXCUSED_LOSSES).raise(EXCUSED, latest));
        Futures.awaitWrite(records().clear());
        forgetAll();
        Futures.awaitWrite(load());
    }

    /** Records that writes never reached the board. Returns false if the store is one that keeps no record of losses. */
    public CompletableFuture<Boolean> addMissedWrites(Instant soundAt) {
        return possible
                ? add(ShardSetAddress.root(board), soundAt).thenApply(ignored -> true)
                : CompletableFuture.completedFuture(false);
    }

    /**
     * Records that a restored board lacks the writes since its backup, so that the periods which were open then take them again.
     * What was paid between the backup and the loss is set apart first, since the earlier time would no longer cover it. Blocks.
     */
    public void addSince(Instant backup) {
        Futures.awaitWrite(add(ShardSetAddress.root(board), backup));
        String key = "/" + WHOLE_BOARD;
        Loss found = Loss.parse(Futures.awaitWrite(records().get(key))
                .orElseThrow(() -> new LeaderboardException(
                        "the record of the loss of board '" + board.name() + "' has just been removed; try again")));
        if (found.soundAt.isAfter(backup)) {
            paidPeriods.excludeUpTo(found.soundAt);
            Futures.awaitWrite(records().swap(key, found.text(), new Loss(found.noticedMillis, backup).text()));
            Futures.awaitWrite(load());
        }
    }

    /** The handle knows of the loss even if it cannot store it. */
    CompletableFuture<Void> add(ShardSetAddress shardSet, Instant soundAt) {
        Loss loss = new Loss(serverMillis(), soundAt);
        String key = shardSet.partitionKey();
        // A loss of the whole board covers its partitions, unless another instance has accepted it meanwhile.
        return known.containsKey(WHOLE_BOARD)
                ? load().thenCompose(ignored -> known.containsKey(WHOLE_BOARD) ? Futures.done() : add(key, loss))
                : add(key, loss);
    }

    private CompletableFuture<Void> add(String key, Loss loss) {
        remember(key, loss);
        return store(key, loss).thenRun(() -> remember(key, loss));
    }

    /** The record is read before {@code stillDropping} is asked, so it cannot be that of a later partition. */
    CompletableFuture<Void> removeOf(ShardSetAddress partition, Supplier<CompletableFuture<Boolean>> stillDropping) {
        String key = "/" + partition.partitionKey();
        return !possible
                ? Futures.done()
                : records()
                        .get(key)
                        .thenCompose(found -> found.isEmpty()
                                ? Futures.done()
                                : stillDropping
                                        .get()
                                        .thenCompose(still -> still
                                                ? records()
                                                        .swap(key, found.get(), null)
                                                        .thenCompose(ignored -> load())
                                                : Futures.done()));
    }

    /** Returns whether a loss has been accepted since this time of the server. */
    public CompletableFuture<Boolean> isExcused(long seenMillis) {
        return board.records(StoredKind.EXCUSED_LOSSES).number(EXCUSED).thenApply(excused -> seenMillis <= excused);
    }

    /** Records a loss of the whole board, unless one has been accepted since this time of the server. */
    CompletableFuture<Void> addUnlessExcused(long seenMillis, Supplier<Instant> soundAt) {
        return isExcused(seenMillis)
                .thenCompose(excused -> excused ? Futures.done() : add(ShardSetAddress.root(board), soundAt.get()));
    }

    /** A store without a server goes by the board's clock. */
    public long serverMillis() {
        return board.backend().time().millis().orElseGet(() -> board.now().toEpochMilli());
    }

    /** A deleted board must not get a record, because nothing would remove it. */
    private CompletableFuture<?> store(String key, Loss loss) {
        return board.catalog().confirm().thenCompose(ignored -> records().putIfAbsent("/" + key, loss.text()));
    }

    private void loadForReaders() {
        CompletableFuture<Boolean> loaded = loading.join(() -> loadIfAny().thenApply(ignored -> true))
                .exceptionally(failure -> false)
                .completeOnTimeout(false, READERS_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                .thenApply(answered -> answers = answered);
        readersWait = answers ? loaded : Futures.done();
    }

    private CompletableFuture<Void> loadIfAny() {
        Ledger records = records();
        return known.isEmpty()
                ? records.registry()
                        .mayHave(records.list(), records.prefix())
                        .thenCompose(any -> any ? load() : Futures.done())
                : load();
    }

    private synchronized long changes() {
        return changes;
    }

    private synchronized void forgetAll() {
        changes++;
        known = Map.of();
    }

    private synchronized void remember(String key, Loss loss) {
        Map<String, Loss> more = new HashMap<>(known);
        more.putIfAbsent(key, loss);
        adopt(more, changes);
        changes++;
    }

    /** An answer that was on its way during a change may add losses, but must not take any away. */
    private synchronized void adopt(Map<String, Loss> stored, long began) {
        Map<String, Loss> before = known;
        Map<String, Loss> next = new HashMap<>(began == changes ? Map.of() : before);
        next.putAll(stored);
        known = Map.copyOf(next);
        if (!known.isEmpty() && !awaitsAcceptance) {
            awaitsAcceptance = true;
            loadLater(new WeakReference<>(this));
        }
        next.keySet().stream()
                .filter(key -> !before.containsKey(key))
                .forEach(key -> report(ShardSetAddress.ofKey(board, key)));
    }

    /** Even a handle that only writes must learn of the acceptance, or it would take late writes for ever. */
    private static void loadLater(WeakReference<Losses> weak) {
        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run).execute(() -> {
            Losses losses = weak.get();
            if (losses != null) {
                Futures.onEnd(losses.load(), (ignored, failure) -> losses.afterLoadingLater(weak, failure));
            }
        });
    }

    private synchronized void afterLoadingLater(WeakReference<Losses> weak, @Nullable Throwable failure) {
        awaitsAcceptance = !known.isEmpty()
                && !(failure instanceof BoardDeletedException)
                && !(failure instanceof StoreException store && store.reason() == StoreException.Reason.CLOSED);
        if (awaitsAcceptance) {
            loadLater(weak);
        }
    }

    private void report(ShardSetAddress shardSet) {
        LOG.error(
                "The store has lost data of {}. Its pages say so, and no handler or archive gets its periods. Repair the scores, then call housekeeping().forgetLostShards() or run the command accept-loss",
                shardSet);
        calls.lostData(shardSet.partition());
    }

    /** The key is a slash and the escaped partition, because a key must not be empty. */
    private Ledger records() {
        return board.records(StoredKind.LOSSES);
    }
}
