package io.leaderboard.internal.maintenance;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Limits;
import io.leaderboard.internal.Paged;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.SuspensionList;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.spi.Suspensions;
import io.leaderboard.internal.spi.Write;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Suspends and reinstates members. Each stage is recorded, published as a new version of the list, and then taken to the member's shard
 * in every partition. A partition that opens later loads the list first. So once a stage is done, it holds in every process.
 */
public record Suspending(Board board) {
    private static final int MAX_SUSPENDED = 10_000;
    private static final int PARTITIONS_AT_ONCE = 64;

    /** Returns false if the member was suspended already. Blocks. */
    public boolean suspend(String member) {
        while (true) {
            Optional<SuspensionList.Entry> found = find(member);
            if (found.isPresent()) {
                finish(member);
                if (isSuspending(found.get())) {
                    return false;
                }
            } else {
                Futures.await(list().loadIfChanged(), false);
                if (list().entries().size() >= MAX_SUSPENDED) {
                    throw new LeaderboardException("board '" + board.name() + "' has " + MAX_SUSPENDED
                            + " suspended members, which is the limit; ban or reinstate some");
                }
                if (begin(member, null, Suspensions.Stage.SUSPENDING)) {
                    return true;
                }
            }
        }
    }

    /** Returns false if the member was not suspended. Blocks. */
    public boolean reinstate(String member) {
        return end(member, Suspensions.Stage.REINSTATING);
    }

    /** Ends a suspension without bringing any score back. Blocks. */
    void forget(String member) {
        end(member, Suspensions.Stage.RELEASING);
    }

    public CompletableFuture<Boolean> isSuspended(String member) {
        return list().find(Limits.checkText("a member id", member))
                .thenCombine(
                        board.confirmAlive(),
                        (found, alive) -> found.filter(entry -> entry.stage() != Suspensions.Stage.RELEASING)
                                .isPresent());
    }

    /** Finishes what other callers have begun. Blocks. */
    public void finishAll() {
        Futures.await(list().load(), false);
        unfinished().forEach(entry -> finish(entry.getKey()));
    }

    /** Takes the unfinished stages to one shard set, so that a period that is about to close has the right members. */
    CompletableFuture<Void> applyUnfinished(ShardSet shardSet) {
        return list().loadIfChanged()
                .thenCompose(ignored ->
                        Futures.forAll(unfinished(), entry -> apply(shardSet, entry.getKey(), entry.getValue())));
    }

    private boolean end(String member, Suspensions.Stage how) {
        while (true) {
            SuspensionList.Entry found = find(member).orElse(null);
            if (found == null || !isSuspending(found)) {
                finish(member);
                // The store may have lost a record that this handle still knows.
                Futures.await(list().loadIfChanged(), false);
                return false;
            }
            if (begin(member, found, how)) {
                return true;
            }
        }
    }

    private boolean begin(String member, SuspensionList.@Nullable Entry from, Suspensions.Stage stage) {
        boolean ours = Futures.await(list().replace(member, from, new SuspensionList.Entry(stage, board.now())), true);
        try {
            finish(member);
        } catch (StoreException e) {
            throw new StoreException(
                    e.reason(),
                    "the call is recorded, and the next housekeeping finishes it: " + e.getMessage(),
                    true,
                    e);
        }
        return ours;
    }

    private void finish(String member) {
        SuspensionList.Entry entry = Futures.await(list().find(member), false).orElse(null);
        if (entry == null || entry.stage() == Suspensions.Stage.SUSPENDED) {
            return;
        }
        Futures.await(list().publish(), true);
        Paged.forEachPiece(
                board.shardSets(),
                PARTITIONS_AT_ONCE,
                piece -> Futures.await(Futures.forAll(piece, shardSet -> apply(shardSet, member, entry)), true));
        SuspensionList.Entry next = switch (entry.stage()) {
            case SUSPENDING, SUSPENDED -> new SuspensionList.Entry(Suspensions.Stage.SUSPENDED, entry.since());
            case REINSTATING -> new SuspensionList.Entry(Suspensions.Stage.RELEASING, entry.since());
            case RELEASING -> null;
        };
        Futures.await(list().replace(member, entry, next).thenCompose(ignored -> list().publish()), true);
        finish(member);
    }

    /** The first write has no table. It only shows the shard the new version, so that the tables can be listed for good. */
    private static CompletableFuture<?> apply(ShardSet shardSet, String member, SuspensionList.Entry entry) {
        BoardWriter writer = new BoardWriter(shardSet);
        return writer.toShard(Write.Kind.SUSPEND, member).thenCompose(exists -> switch (exists
                ? entry.stage()
                : Suspensions.Stage.RELEASING) {
            case SUSPENDING -> writer.toOpenTables(Write.Kind.SUSPEND, member, entry.since());
            case REINSTATING ->
                writer.toOpenTables(Write.Kind.REINSTATE, member, entry.since())
                        .thenCompose(ignored -> writer.toShard(Write.Kind.REINSTATE, member))
                        .thenAccept(ignored -> {});
            case SUSPENDED, RELEASING -> Futures.done();
        });
    }

    private Optional<SuspensionList.Entry> find(String member) {
        Limits.checkText("a member id", member);
        return Futures.await(board.restore().thenCompose(ignored -> list().find(member)), false);
    }

    private List<Map.Entry<String, SuspensionList.Entry>> unfinished() {
        return list().entries().entrySet().stream()
                .filter(entry -> entry.getValue().stage() != Suspensions.Stage.SUSPENDED)
                .toList();
    }

    private static boolean isSuspending(SuspensionList.Entry entry) {
        return entry.stage() == Suspensions.Stage.SUSPENDING || entry.stage() == Suspensions.Stage.SUSPENDED;
    }

    private SuspensionList list() {
        return board.suspensions();
    }
}
