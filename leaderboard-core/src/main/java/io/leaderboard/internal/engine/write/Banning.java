package io.leaderboard.internal.engine.write;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Limits;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.catalog.BanList;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.KnownExclusions;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.PartitionLife;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.spi.Write;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Bans and unbans members on a whole board. Without partitions, that is a write to the member's shard. With them, the call is
 * recorded, published as a new version of the exclusions, and then taken to the member's shard in every partition. A partition that
 * opens later loads the exclusions first. Calls of one handle that overlap share these steps.
 */
public record Banning(Board board) {
    private static final int PARTITIONS_AT_ONCE = 64;

    /** Bans or unbans, and returns whether that changed anything. */
    CompletableFuture<Boolean> change(Write.Kind kind, String member) {
        Supplier<CompletableFuture<Boolean>> recorded =
                () -> known().banRounds().join(Map.entry(member, kind), this::runRound);
        return known().mustRecordBans()
                .thenCompose(must -> must
                        ? recorded.get()
                        : new BoardWriter(board.root())
                                .changeOwnBan(kind, member)
                                .thenCompose(changed ->
                                        !changed && known().recordsBans() ? recorded.get() : completedFuture(changed)));
    }

    /** Finishes what other callers have begun, and applies earlier bans to the partitions that they have not reached. */
    public CompletableFuture<Void> finishAll() {
        return list().read().thenCompose(records -> switch (records.reach()) {
            case BOARD -> known().hasPartitions().thenCompose(any -> any ? extend() : Futures.done());
            case EXTENDING -> extend();
            case NEW_WRITES -> finishAll(records.pending()).thenCompose(ignored -> extend());
            case PARTITIONS -> finishAll(records.pending());
        });
    }

    /** Takes the unfinished bans to one shard set, so that a period that is about to close has the right members. */
    public CompletableFuture<Void> applyUnfinished(ShardSet shardSet) {
        return !known().recordsBans()
                ? Futures.done()
                : list().read()
                        .thenCompose(records ->
                                records.pending().isEmpty() ? Futures.done() : apply(shardSet, records.pending()));
    }

    /** Lifts the bans of members that are about to be erased, so that every handle learns of it. */
    public CompletableFuture<Void> forget(List<String> members) {
        return known().refresh()
                .thenCompose(ignored -> known().mustRecordBans())
                .thenCompose(must -> !must
                        ? Futures.done()
                        : list().read()
                                .thenCompose(records -> list().storedAmong(members)
                                        .thenCompose(banned -> Futures.forAll(
                                                members.stream()
                                                        .filter(member -> banned.contains(member)
                                                                || records.pending()
                                                                        .containsKey(member))
                                                        .toList(),
                                                member -> new BoardWriter(board.root())
                                                        .changeBan(Write.Kind.UNBAN, member)))));
    }

    /** Makes every handle read the bans again. Its copy would otherwise keep those that were lost with a shard of the board. */
    public CompletableFuture<Void> reloadEverywhere() {
        return known().refresh()
                .thenCompose(ignored -> !known().recordsBans()
                        ? Futures.done()
                        : known().publish(ExclusionLog.Subject.EVERYTHING, List.of())
                                .thenCompose(published -> inEachPartition(
                                        PARTITIONS_AT_ONCE, partition -> new Eviction(partition).showVersion())));
    }

    private CompletableFuture<Void> extend() {
        return current()
                .thenCompose(ignored -> known().banned().isEmpty()
                        ? Futures.done()
                        : inEachPartition(PARTITIONS_AT_ONCE, partition -> new Eviction(partition).evictAll()))
                .thenCompose(ignored -> list().advance(BanList.Reach.NEW_WRITES, BanList.Reach.PARTITIONS))
                .thenAccept(ignored -> {});
    }

    private CompletableFuture<?> current() {
        return known().refresh().thenCompose(ignored -> known().coverPartitions());
    }

    /** A round has each member once, because a member's calls take turns. */
    private CompletableFuture<List<Boolean>> runRound(List<Map.Entry<String, Write.Kind>> calls) {
        Map<String, Write.Kind> left = new HashMap<>();
        calls.forEach(call -> left.put(call.getKey(), call.getValue()));
        Set<String> changed = new HashSet<>();
        return board.restore()
                .thenCompose(ignored -> known().coverPartitions())
                .thenCompose(ignored ->
                        Futures.repeat(() -> recordAndFinish(left, changed)).exceptionally(Banning::asUnfinished))
                .thenApply(ignored -> calls.stream()
                        .map(call -> changed.contains(call.getKey()))
                        .toList());
    }

    /** Returns whether calls are left, because the opposite call of another instance had to be finished first. */
    private CompletableFuture<Boolean> recordAndFinish(Map<String, Write.Kind> left, Set<String> changed) {
        String token = Names.randomToken();
        Map<String, BanList.Pending> recorded = new ConcurrentHashMap<>();
        return list().storedAmong(left.keySet())
                .thenCompose(banned -> board.horizon()
                        .present()
                        .thenCompose(since -> Futures.forAll(
                                left.entrySet(),
                                call -> list().begin(call.getKey(), new BanList.Pending(call.getValue(), since, token))
                                        .thenAccept(found -> recorded.put(call.getKey(), found))))
                        .thenCompose(ignored -> finish(recorded))
                        .thenApply(ignored -> {
                            recorded.forEach((member, call) -> {
                                left.remove(member, call.kind());
                                if (call.token().equals(token)
                                        && banned.contains(member) != (call.kind() == Write.Kind.BAN)) {
                                    changed.add(member);
                                }
                            });
                            return !left.isEmpty();
                        }));
    }

    private CompletableFuture<Void> finishAll(Map<String, BanList.Pending> pending) {
        return pending.isEmpty()
                ? Futures.done()
                : Futures.inPieces(
                                List.copyOf(pending.entrySet()),
                                Ledger.PAGE,
                                piece -> finish(piece.stream()
                                                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)))
                                        .thenApply(ignored -> piece))
                        .thenAccept(ignored -> {});
    }

    private CompletableFuture<Void> finish(Map<String, BanList.Pending> calls) {
        int atOnce =
                Math.max(1, Math.min(PARTITIONS_AT_ONCE, board.root().store().writeWindow() / calls.size()));
        return known().publish(ExclusionLog.Subject.BANS, calls.keySet())
                .thenCompose(ignored -> board.reloadSeasons())
                .thenCompose(ignored -> apply(board.root(), calls))
                .thenCompose(ignored -> inEachPartition(atOnce, partition -> apply(partition, calls)))
                .thenCompose(ignored ->
                        Futures.forAll(calls.entrySet(), call -> list().end(call.getKey(), call.getValue())));
    }

    /** An unbanned member is not evicted, but its shard must be shown the new version too. */
    private static CompletableFuture<Void> apply(ShardSet shardSet, Map<String, BanList.Pending> calls) {
        Instant since = calls.values().stream()
                .map(BanList.Pending::since)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return (shardSet.isRoot()
                        ? new BoardWriter(shardSet)
                                .applyAll(calls.entrySet().stream()
                                        .map(call -> Write.toShard(
                                                call.getValue().kind(), Limits.memberBytes(call.getKey())))
                                        .toList())
                        : Futures.done())
                .thenCompose(ignored -> new Eviction(shardSet).evict(calls.keySet(), since));
    }

    /** A damaged partition fails the future, but only after the others are done. */
    private CompletableFuture<Void> inEachPartition(int atOnce, Function<ShardSet, CompletableFuture<Void>> task) {
        AtomicReference<@Nullable StoreException> damage = new AtomicReference<>();
        return board.partitions()
                .forEach(
                        atOnce,
                        (key, record) -> PartitionLife.isDropping(record)
                                ? Futures.done()
                                : Futures.done()
                                        .thenCompose(ignored -> task.apply(board.partition(PartitionLife.nameOf(key))))
                                        .exceptionallyCompose(failure -> {
                                            if (Futures.unwrap(failure) instanceof StoreException store
                                                    && store.reason() == StoreException.Reason.DAMAGED) {
                                                damage.compareAndSet(null, store);
                                                return Futures.done();
                                            }
                                            return failedFuture(failure);
                                        }))
                .thenCompose(
                        ignored -> damage.get() == null ? Futures.done() : failedFuture(requireNonNull(damage.get())));
    }

    private static Void asUnfinished(Throwable failure) {
        throw Futures.unwrap(failure) instanceof StoreException store
                ? new StoreException(
                        store.reason(),
                        "the call may not have reached every partition. Repeat it; if it was recorded, housekeeping finishes it too: "
                                + store.getMessage(),
                        true,
                        store)
                : Futures.asFailure(failure);
    }

    private KnownExclusions known() {
        return board.exclusions();
    }

    private BanList list() {
        return new BanList(board);
    }
}
