package io.leaderboard.internal.engine.write;

import static io.leaderboard.internal.catalog.JobRunner.PARTITIONS_AT_ONCE;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import io.leaderboard.internal.catalog.BanList;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.KnownExclusions;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.JobThreads;
import io.leaderboard.internal.concurrent.JobThreads.Lane;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Bans and unbans members on a whole board. Without partitions, that is a write to the member's shard. With them, the call is
 * recorded, published as a new version of the exclusions, and then taken to the member's shard in every partition. A partition that
 * opens later loads the exclusions first. Calls of one handle that overlap share these steps.
 * The methods that return no future block.
 */
public record Banning(Board board) {

    /** Bans or unbans, and returns whether that changed anything. */
    CompletableFuture<Boolean> change(Write.Kind kind, String member) {
        JobThreads threads = board.backend().scheduler().jobThreads();
        Supplier<CompletableFuture<Boolean>> recorded = () -> known().banRounds()
                .join(
                        Map.entry(member, kind),
                        calls -> threads.handOff(Lane.BANS, board.name(), () -> runRound(calls)));
        return known().mustRecordBans()
                .thenCompose(must -> must
                        ? recorded.get()
                        : new Moderation(ShardSet.root(board))
                                .changeOwnBan(kind, member)
                                .thenCompose(changed ->
                                        !changed && known().recordsBans() ? recorded.get() : completedFuture(changed)));
    }

    /** Finishes what other callers have begun, and applies earlier bans to the partitions that they have not reached. */
    public void finishAll() {
        BanList.Records records = Futures.await(list().read());
        if (records.reach().compareTo(BanList.Reach.EXTENDING) > 0) {
            Paged.pieces(List.copyOf(records.pending().entrySet()), Ledger.PAGE)
                    .forEach(piece -> finish(piece.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue))));
        }
        if (records.reach() == BanList.Reach.BOARD
                ? Futures.await(known().hasPartitions())
                : records.reach() != BanList.Reach.PARTITIONS) {
            extend();
        }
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
    public void forget(List<String> members) {
        Futures.await(known().refresh());
        if (Futures.await(known().mustRecordBans())) {
            Set<String> banned =
                    new HashSet<>(Futures.await(list().read()).pending().keySet());
            banned.addAll(Futures.await(list().storedAmong(members)));
            banned.retainAll(Set.copyOf(members));
            Moderation moderation = new Moderation(ShardSet.root(board));
            Futures.awaitWrite(Futures.forAll(banned, member -> moderation.changeBan(Write.Kind.UNBAN, member)));
        }
    }

    /** Makes every handle read the bans again. Its copy would otherwise keep those that were lost with a shard of the board. */
    public void reloadEverywhere() {
        Futures.await(known().refresh());
        if (known().recordsBans()) {
            Futures.awaitWrite(known().publish(ExclusionLog.Subject.EVERYTHING, List.of()));
            JobRunner.inEachPartition(board, PARTITIONS_AT_ONCE, partition -> new Eviction(partition).showVersion());
        }
    }

    private void extend() {
        Futures.awaitWrite(known().refresh().thenCompose(ignored -> board.coverPartitions()));
        if (!known().banned().isEmpty()) {
            JobRunner.inEachPartition(board, PARTITIONS_AT_ONCE, partition -> new Eviction(partition).evictAll());
        }
        Futures.awaitWrite(list().advance(BanList.Reach.NEW_WRITES, BanList.Reach.PARTITIONS));
    }

    /** A round has each member once, because a member's calls take turns. */
    private List<Boolean> runRound(List<Map.Entry<String, Write.Kind>> calls) {
        Map<String, Write.Kind> left = new HashMap<>();
        calls.forEach(call -> left.put(call.getKey(), call.getValue()));
        Set<String> changed = new HashSet<>();
        Futures.await(board.known().restore().thenCompose(ignored -> board.coverPartitions()));
        // A call is left if the opposite call of another instance had to be finished first.
        while (!left.isEmpty()) {
            JobRunner.finish(
                    "the call may not have reached every partition, so repeat it",
                    () -> recordAndFinish(left, changed));
        }
        return calls.stream().map(call -> changed.contains(call.getKey())).toList();
    }

    private void recordAndFinish(Map<String, Write.Kind> left, Set<String> changed) {
        String token = Names.randomToken();
        Set<String> banned = Futures.await(list().storedAmong(left.keySet()));
        Instant since = Futures.await(board.horizon().present());
        Map<String, BanList.Pending> recorded = new ConcurrentHashMap<>();
        Futures.awaitWrite(Futures.forAll(
                left.entrySet(),
                call -> list().begin(call.getKey(), new BanList.Pending(call.getValue(), since, token))
                        .thenAccept(found -> recorded.put(call.getKey(), found))));
        finish(recorded);
        recorded.forEach((member, call) -> {
            left.remove(member, call.kind());
            if (call.token().equals(token) && banned.contains(member) != (call.kind() == Write.Kind.BAN)) {
                changed.add(member);
            }
        });
    }

    private void finish(Map<String, BanList.Pending> calls) {
        int atOnce = Math.max(
                1, Math.min(PARTITIONS_AT_ONCE, ShardSet.root(board).store().writeWindow() / calls.size()));
        Futures.awaitWrite(known().publish(ExclusionLog.Subject.BANS, calls.keySet()));
        Futures.await(board.registration().seasons().reload());
        Futures.awaitWrite(apply(ShardSet.root(board), calls));
        JobRunner.inEachPartition(board, atOnce, partition -> apply(partition, calls));
        Futures.awaitWrite(Futures.forAll(calls.entrySet(), call -> list().end(call.getKey(), call.getValue())));
    }

    /** An unbanned member is not evicted, but its shard must be shown the new version too. */
    private static CompletableFuture<Void> apply(ShardSet shardSet, Map<String, BanList.Pending> calls) {
        Instant since = calls.values().stream()
                .map(BanList.Pending::since)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return (shardSet.isRoot()
                        ? shardSet.writer()
                                .applyAll(calls.entrySet().stream()
                                        .map(call -> Write.toShard(
                                                call.getValue().kind(), Limits.memberBytes(call.getKey())))
                                        .toList())
                        : Futures.done())
                .thenCompose(ignored -> new Eviction(shardSet).evict(calls.keySet(), since));
    }

    private KnownExclusions known() {
        return board.exclusions();
    }

    private BanList list() {
        return new BanList(ShardSet.root(board).shards());
    }
}
