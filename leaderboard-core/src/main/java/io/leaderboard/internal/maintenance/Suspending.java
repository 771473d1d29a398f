package io.leaderboard.internal.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ExclusionLog;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.SuspensionList;
import io.leaderboard.internal.catalog.SuspensionList.Entry;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Moderation;
import io.leaderboard.internal.spi.Exclusions.Stage;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Suspends and reinstates members. Each stage is recorded, published as a new version of the exclusions, and then taken to the member's shard
 * in every partition. A partition that opens later loads them first. So once a stage is done, it holds in every process.
 */
public record Suspending(Board board) {
    private static final int MAX_SUSPENDED = 10_000;

    /** Returns false if the member was suspended already. Blocks. */
    public boolean suspend(String member) {
        return change(member, Stage.SUSPENDING);
    }

    /** Returns false if the member was not suspended. Blocks. */
    public boolean reinstate(String member) {
        return change(member, Stage.REINSTATING);
    }

    /** Ends a suspension without bringing any score back. Blocks. */
    void forget(String member) {
        change(member, Stage.RELEASING);
    }

    public CompletableFuture<Boolean> isSuspended(String member) {
        return list().find(Limits.checkText("a member id", member))
                .thenCombine(
                        board.known().confirmAlive(),
                        (found, alive) -> found.filter(entry -> entry.stage() != Stage.RELEASING)
                                .isPresent());
    }

    /** Finishes what other callers have begun. Blocks. */
    public void finishAll() {
        Futures.await(board.exclusions().refresh());
        unfinished().forEach(this::finish);
    }

    /** Blocks. */
    Stream<String> unfinished() {
        return Futures.await(list().all()).entrySet().stream()
                .filter(member -> member.getValue().stage() != Stage.SUSPENDED)
                .map(Map.Entry::getKey);
    }

    /** Takes the unfinished stages to one shard set. The handle must have just loaded them. */
    CompletableFuture<Void> applyUnfinished(ShardSet shardSet) {
        List<String> members = board.exclusions().suspended().entrySet().stream()
                .filter(member -> member.getValue() != Stage.SUSPENDED)
                .map(member -> UTF_8.decode(member.getKey().duplicate()).toString())
                .toList();
        return Futures.forAll(
                members,
                member -> list().find(member)
                        .thenCompose(found -> found.isEmpty() ? Futures.done() : apply(shardSet, member, found.get())));
    }

    private boolean change(String member, Stage stage) {
        Limits.checkText("a member id", member);
        boolean suspends = stage == Stage.SUSPENDING;
        while (true) {
            Futures.await(board.known().restore());
            Entry found = find(member);
            if (suspends == (found != null && found.isSuspending())) {
                finish(member);
                // The store may have lost a record that this handle still knows.
                Futures.await(board.exclusions().refresh());
                return false;
            } else if (suspends && found != null) {
                finish(member);
            } else if (begin(member, found, stage)) {
                return true;
            }
        }
    }

    /** Returns false if another caller has changed the record first. */
    private boolean begin(String member, @Nullable Entry from, Stage stage) {
        if (from == null) {
            Futures.await(board.exclusions().refresh());
            if (board.exclusions().suspended().size() >= MAX_SUSPENDED) {
                throw new LeaderboardException("board '" + board.name() + "' has " + MAX_SUSPENDED
                        + " suspended members, which is the limit; ban or reinstate some");
            }
        }
        Instant since = Futures.await(board.horizon().present());
        boolean ours = Futures.awaitWrite(list().replace(member, from, new Entry(stage, since)));
        JobRunner.finish("the call is recorded", () -> finish(member));
        return ours;
    }

    private void finish(String member) {
        Entry entry = find(member);
        if (entry == null || entry.stage() == Stage.SUSPENDED) {
            return;
        }
        publish(member);
        JobRunner.inEachShardSet(board, JobRunner.PARTITIONS_AT_ONCE, shardSet -> apply(shardSet, member, entry));
        Entry next = switch (entry.stage()) {
            case SUSPENDING, SUSPENDED -> new Entry(Stage.SUSPENDED, entry.since());
            case REINSTATING -> new Entry(Stage.RELEASING, entry.since());
            case RELEASING -> null;
        };
        Futures.awaitWrite(list().replace(member, entry, next));
        publish(member);
        finish(member);
    }

    /** The first write has no table. It only shows the shard the new version, so that the tables can be listed for good. */
    private static CompletableFuture<Void> apply(ShardSet shardSet, String member, Entry entry) {
        Moderation writer = new Moderation(shardSet);
        return writer.toShard(Write.Kind.SUSPEND, member).thenCompose(exists -> switch (exists
                ? entry.stage()
                : Stage.RELEASING) {
            case SUSPENDING -> writer.toOpenTables(Write.Kind.SUSPEND, member, entry.since());
            case REINSTATING ->
                writer.toOpenTables(Write.Kind.REINSTATE, member, entry.since())
                        .thenCompose(ignored -> writer.toShard(Write.Kind.REINSTATE, member))
                        .thenAccept(ignored -> {});
            case SUSPENDED, RELEASING -> Futures.done();
        });
    }

    private @Nullable Entry find(String member) {
        return Futures.await(list().find(member)).orElse(null);
    }

    private void publish(String member) {
        Futures.awaitWrite(board.exclusions().publish(ExclusionLog.Subject.SUSPENSIONS, List.of(member)));
    }

    private SuspensionList list() {
        return new SuspensionList(board.registration());
    }
}
