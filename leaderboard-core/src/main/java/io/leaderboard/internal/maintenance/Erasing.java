package io.leaderboard.internal.maintenance;

import io.leaderboard.Progress;
import io.leaderboard.archive.spi.Series;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Limits;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.Paged;
import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.SuspensionList;
import io.leaderboard.internal.engine.write.Banning;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Erases the members that the ledger lists, from every partition and archive. Its methods block.
 *
 * <p>A member's record begins with {@code ALL}, and changes to {@code CLOSED} if something is left pending. From then on the open
 * periods are left alone, because the member may have started again in them.
 */
public record Erasing(Board board) {
    public static final int MAX_MEMBERS = 10_000;

    private static final String LEASE = "erase";
    private static final String ALL = "ALL ";
    private static final String CLOSED = "CLOSED ";
    private static final int MAX_PENDING_NAMED = 100;

    private record Visited(long done, long total, long skipped) implements Progress {
        @Override
        public String toString() {
            return "searched " + done + " of " + total + " parts: the board and each of its partitions";
        }
    }

    public static List<String> checked(Collection<String> members) {
        Limits.checkRange("the number of members", members.size(), 0, MAX_MEMBERS);
        return members.stream()
                .map(member -> Limits.checkText("a member id", member))
                .distinct()
                .toList();
    }

    public ErasureResult erase(List<String> members, Consumer<Progress> progress) {
        Futures.await(board.restoreRecords(), false);
        String record = ALL + Names.randomToken();
        for (List<String> piece : Paged.pieces(members, Ledger.PAGE)) {
            Futures.await(Futures.forAll(piece, member -> put(Names.escape(member), record)), true);
        }
        try (HeldLease lease = HeldLease.await(board.root(), LEASE)) {
            return run(lease, progress);
        }
    }

    /** Goes on with what other callers have left, and returns whether something is still pending. */
    boolean resume() {
        return !Futures.await(records().page(""), false).isEmpty()
                && HeldLease.take(board.root(), LEASE)
                        .map(lease -> {
                            try (lease) {
                                return !run(lease, ignored -> {}).isComplete();
                            }
                        })
                        .orElse(false);
    }

    public boolean isPending(String member) {
        return Futures.await(records().get(Names.escape(member)), false).isPresent();
    }

    long countPending() {
        return records().records().count();
    }

    private ErasureResult run(HeldLease lease, Consumer<Progress> progress) {
        Map<String, String> stored = Futures.await(records().all(), false);
        List<String> everywhere = stored.keySet().stream()
                .filter(key -> String.valueOf(stored.get(key)).startsWith(ALL))
                .map(Names::unescape)
                .toList();
        ShardSetErasure erasure = new ShardSetErasure(
                board,
                stored.keySet().stream().map(Names::unescape).toList(),
                everywhere,
                new TreeSet<>(),
                new HashSet<>());
        if (!stored.isEmpty()) {
            Futures.await(new Banning(board).forget(everywhere), true);
            visitAll(erasure, lease, progress);
        }
        Set<String> suspended =
                Futures.await(new SuspensionList(board).all(), false).keySet();
        everywhere.stream().filter(suspended::contains).forEach(new Suspending(board)::forget);
        Futures.await(new ExclusionLog(board).erase(Set.copyOf(everywhere)), true);
        boolean complete = erasure.pending().isEmpty();
        for (List<Map.Entry<String, String>> piece : Paged.pieces(List.copyOf(stored.entrySet()), Ledger.PAGE)) {
            lease.check();
            Futures.await(
                    Futures.forAll(
                            piece,
                            entry -> records()
                                    .swap(
                                            entry.getKey(),
                                            entry.getValue(),
                                            complete ? null : entry.getValue().replace(ALL, CLOSED))),
                    true);
        }
        return new ErasureResult(
                erasure.pending().stream().limit(MAX_PENDING_NAMED).toList(), erasure.rankings());
    }

    private void visitAll(ShardSetErasure erasure, HeldLease lease, Consumer<Progress> progress) {
        long total = board.shardSets().count();
        Set<Series> done = new HashSet<>();
        AtomicLong visited = new AtomicLong();
        board.shardSets().forEach(shardSet -> {
            lease.check();
            done.addAll(erasure.erase(shardSet));
            progress.accept(new Visited(visited.incrementAndGet(), Math.max(total, visited.get()), 0));
        });
        // The archives are listed last, so that they show the partitions that were dropped meanwhile.
        erasure.unlessArchivesFail(() -> PeriodArchives.allSeries(board).stream()
                .filter(series -> !done.contains(series))
                .forEach(erasure::eraseArchived));
        if (board.declarations().areArchivesInUse()
                && board.maintenance().tiers().isEmpty()) {
            erasure.pending()
                    .add("board '" + board.name()
                            + "' has archives, which only an instance that is built with them can reach");
        }
        if (!Futures.await(board.ledgerMark().isStored(), false)) {
            erasure.pending()
                    .add(
                            "board '" + board.name()
                                    + "' may have archives or partitions that are not listed, because its records may be incomplete. Run the application that builds it, then erase again");
        }
        if (board.state().revision().work() != null) {
            erasure.pending()
                    .add("board '" + board.name()
                            + "' is being changed, and a second copy of its shards may exist until that ends");
        }
    }

    private CompletableFuture<Void> put(String key, String value) {
        return Futures.repeat(() -> records()
                .get(key)
                .thenCompose(old -> records().replace(key, old.orElse(null), value))
                .thenApply(stored -> !stored));
    }

    private Ledger records() {
        return board.records(StoredKind.ERASURES);
    }
}
