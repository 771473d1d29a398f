package io.leaderboard.internal.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Limits;
import io.leaderboard.internal.Paged;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.SuspensionList;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Write;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Suspends and reinstates members. Each stage is recorded, published as a new version of the exclusions, and then taken to the member's shard
 * in every partition. A partition that opens later loads them first. So once a stage is done, it holds in every process.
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
                Futures.await(board.exclusions().refresh(), false);
                if (board.exclusions().suspended().size() >= MAX_SUSPENDED) {
                    throw new LeaderboardException("board '" + board.name() + "' has " + MAX_SUSPENDED
                            + " suspended members, which is the limit; ban or reinstate some");
                }
                if (begin(member, null, Exclusions.Stage.SUSPENDING)) {
                    return true;
                }
            }
        }
    }

    /** Returns false if the member was not suspended. Blocks. */
    public boolean reinstate(String member) {
        return end(member, Exclusions.Stage.REINSTATING);
    }

    /** Ends a suspension without bringing any score back. Blocks. */
    void forget(String member) {
        end(member, Exclusions.Stage.RELEASING);
    }

    public CompletableFuture<Boolean> isSuspended(String member) {
        return list().find(Limits.checkText("a member id", member))
                .thenCombine(
                        board.confirmAlive(),
                        (found, alive) -> found.filter(entry -> entry.stage() != Exclusions.Stage.RELEASING)
                                .isPresent());
    }

    /** Finishes what other callers have begun. Blocks. */
    public void finishAll() {
        Futures.await(board.exclusions().refresh(), false);
        Futures.await(list().all(), false).forEach((member, entry) -> {
            if (entry.stage() != Exclusions.Stage.SUSPENDED) {
                finish(member);
            }
        });
    }

    /** Takes the unfinished stages to one shard set. The handle must have just loaded them. */
    CompletableFuture<Void> applyUnfinished(ShardSet shardSet) {
        List<String> members = board.exclusions().suspended().entrySet().stream()
                .filter(member -> member.getValue() != Exclusions.Stage.SUSPENDED)
                .map(member -> UTF_8.decode(member.getKey().duplicate()).toString())
                .toList();
        return Futures.forAll(
                members,
                member -> list().find(member)
                        .thenCompose(found -> found.isEmpty() ? Futures.done() : apply(shardSet, member, found.get())));
    }

    private boolean end(String member, Exclusions.Stage how) {
        while (true) {
            SuspensionList.Entry found = find(member).orElse(null);
            if (found == null || !isSuspending(found)) {
                finish(member);
                // The store may have lost a record that this handle still knows.
                Futures.await(board.exclusions().refresh(), false);
                return false;
            }
            if (begin(member, found, how)) {
                return true;
            }
        }
    }

    private boolean begin(String member, SuspensionList.@Nullable Entry from, Exclusions.Stage stage) {
        Instant since = Futures.await(board.horizon().present(), false);
        boolean ours = Futures.await(list().replace(member, from, new SuspensionList.Entry(stage, since)), true);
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
        if (entry == null || entry.stage() == Exclusions.Stage.SUSPENDED) {
            return;
        }
        Futures.await(publish(member), true);
        Paged.forEachPiece(
                board.shardSets(),
                PARTITIONS_AT_ONCE,
                piece -> Futures.await(Futures.forAll(piece, shardSet -> apply(shardSet, member, entry)), true));
        SuspensionList.Entry next = switch (entry.stage()) {
            case SUSPENDING, SUSPENDED -> new SuspensionList.Entry(Exclusions.Stage.SUSPENDED, entry.since());
            case REINSTATING -> new SuspensionList.Entry(Exclusions.Stage.RELEASING, entry.since());
            case RELEASING -> null;
        };
        Futures.await(list().replace(member, entry, next).thenCompose(ignored -> publish(member)), true);
        finish(member);
    }

    /** The first write has no table. It only shows the shard the new version, so that the tables can be listed for good. */
    private static CompletableFuture<Void> apply(ShardSet shardSet, String member, SuspensionList.Entry entry) {
        BoardWriter writer = new BoardWriter(shardSet);
        return writer.toShard(Write.Kind.SUSPEND, member).thenCompose(exists -> switch (exists
                ? entry.stage()
                : Exclusions.Stage.RELEASING) {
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

    private CompletableFuture<?> publish(String member) {
        return board.exclusions().publish(ExclusionLog.Subject.SUSPENSIONS, List.of(member));
    }

    private static boolean isSuspending(SuspensionList.Entry entry) {
        return entry.stage() == Exclusions.Stage.SUSPENDING || entry.stage() == Exclusions.Stage.SUSPENDED;
    }

    private SuspensionList list() {
        return new SuspensionList(board);
    }
}
