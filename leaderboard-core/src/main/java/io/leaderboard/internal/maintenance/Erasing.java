package io.leaderboard.internal.maintenance;

import io.leaderboard.Progress;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.SharedSnapshots;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Erases the members that the ledger lists, from every partition and archive. Its methods block.
 *
 * <p>A member's record begins with {@code ALL}, and changes to {@code CLOSED} if something is left pending. From then on the open
 * periods are left alone, because the member may have started again in them. It is {@code SHARED} and a time once
 * all that is left are snapshots in another store, which expire by then.
 */
public record Erasing(Board board) {
    private static final String ALL = "ALL ";
    private static final String CLOSED = "CLOSED ";
    private static final String SHARED = "SHARED ";
    private static final int MAX_PENDING_NAMED = 100;

    public ErasureResult erase(List<String> members, Consumer<Progress> progress) {
        Futures.await(board.known().restoreRecords());
        String record = ALL + Names.randomToken();
        for (List<String> piece : Paged.pieces(members, Ledger.PAGE)) {
            Futures.awaitWrite(
                    Futures.forAll(piece, member -> records().putIf(Names.escape(member), record, old -> true)));
        }
        return JobRunner.finish("the erasure is recorded", () -> runner().call(lease -> run(lease, progress)));
    }

    /** Goes on with what other callers have left, and returns whether something is still pending. */
    boolean resume() {
        return hasPending()
                && runner().callIfFree(lease -> !run(lease, ignored -> {}).isComplete())
                        .orElse(false);
    }

    boolean isPending(String member) {
        return Futures.await(records().get(Names.escape(member))).isPresent();
    }

    boolean hasPending() {
        return Futures.await(records().hasAny());
    }

    private ErasureResult run(HeldLease lease, Consumer<Progress> progress) {
        Map<String, String> stored = Futures.await(records().all());
        if (stored.isEmpty()) {
            return new ErasureResult(List.of(), Set.of());
        }
        ErasureRun run = new ErasureRun(
                board,
                members(stored, record -> !record.startsWith(SHARED)),
                members(stored, record -> record.startsWith(ALL)),
                lease,
                progress);
        SharedSnapshots.Left left = run.takeSteps();
        Set<String> undone = run.erasure().pending();
        List<String> pending =
                new ArrayList<>(undone.stream().limit(MAX_PENDING_NAMED).toList());
        Function<String, @Nullable String> next = record -> {
            if (!record.startsWith(SHARED) && !undone.isEmpty()) {
                return run.missesOpenPeriods() ? record : record.replace(ALL, CLOSED);
            }
            // Snapshots that were listed after the member had gone do not have it.
            long until = Math.min(
                    left.untilMillis(),
                    record.startsWith(SHARED)
                            ? StoredText.number("record of an erasure", record.substring(SHARED.length()))
                            : Long.MAX_VALUE);
            return until > left.nowMillis() ? SHARED + until : null;
        };
        for (List<Map.Entry<String, String>> piece : Paged.pieces(List.copyOf(stored.entrySet()), Ledger.PAGE)) {
            lease.check();
            Futures.awaitWrite(Futures.forAll(
                    piece, entry -> records().swap(entry.getKey(), entry.getValue(), next.apply(entry.getValue()))));
        }
        if (stored.values().stream()
                .anyMatch(record -> String.valueOf(next.apply(record)).startsWith(SHARED))) {
            pending.add(
                    "a cache shares snapshots of board '" + board.name()
                            + "' in a store that this instance cannot reach. They go when they expire, or in the housekeeping of an instance with that cache");
        }
        return new ErasureResult(List.copyOf(pending), run.erasure().rankings());
    }

    private static List<String> members(Map<String, String> stored, Predicate<String> byRecord) {
        return stored.entrySet().stream()
                .filter(entry -> byRecord.test(entry.getValue()))
                .map(entry -> Names.unescape(entry.getKey()))
                .toList();
    }

    private JobRunner runner() {
        return new JobRunner(ShardSet.root(board), "erase");
    }

    private Ledger records() {
        return board.records(StoredKind.ERASURES);
    }
}
