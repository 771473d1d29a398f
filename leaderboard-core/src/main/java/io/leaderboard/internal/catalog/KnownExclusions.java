package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Rounds;
import io.leaderboard.internal.concurrent.SharedCall;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.Write;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Keeps a handle's copy of the board's suspensions and bans as new as the shards demand. */
public final class KnownExclusions {
    private final Shards root;
    private final Registration board;
    private final ExclusionLog log;
    // An item says whether its caller needs the bans.
    private final Rounds<Boolean, Boolean> loads = new Rounds<>(Integer.MAX_VALUE);
    private final Rounds<Map.Entry<String, Write.Kind>, Boolean> banRounds = new Rounds<>(Ledger.PAGE);
    private final SharedCall<Boolean> catchingUp = new SharedCall<>();
    private final SharedCall<Boolean> covering = new SharedCall<>();
    private volatile ExclusionCopy copy = ExclusionCopy.empty();
    private volatile boolean sawNoPartitions;

    KnownExclusions(Shards root) {
        this.root = root;
        board = root.known().board();
        log = new ExclusionLog(board);
    }

    /** Returns what the shards of a shard set are shown. */
    Exclusions shownTo(ShardSetAddress shardSet) {
        return shardSet.isRoot() ? copy.onOwnShards() : copy.inPartitions();
    }

    /** Returns the stage of each suspended member, as last loaded. */
    public Map<ByteBuffer, Exclusions.Stage> suspended() {
        return Collections.unmodifiableMap(copy.suspended());
    }

    /** Returns the board's banned members as last loaded, once they cover the partitions. */
    public Set<ByteBuffer> banned() {
        return Collections.unmodifiableSet(copy.inPartitions().banned());
    }

    /** Returns the rounds that this handle's bans and unbans share. Each gives whether a call has changed something. */
    public Rounds<Map.Entry<String, Write.Kind>, Boolean> banRounds() {
        return banRounds;
    }

    /** Returns whether this handle has learned that a ban of the whole board must be recorded. */
    public boolean recordsBans() {
        return copy.pending() != null;
    }

    /**
     * As {@link #recordsBans}, but looks once for partitions that are older than such records. A later partition shows itself,
     * because the board's own shards then turn this handle away.
     */
    public CompletableFuture<Boolean> mustRecordBans() {
        if (recordsBans() || sawNoPartitions) {
            return completedFuture(recordsBans());
        }
        return hasPartitions().thenApply(any -> {
            sawNoPartitions = !any;
            return any;
        });
    }

    public CompletableFuture<Boolean> hasPartitions() {
        return board.partitions().hasAny();
    }

    /** Makes a new version in which these members have changed, and loads it. */
    public CompletableFuture<?> publish(ExclusionLog.Subject subject, Collection<String> members) {
        return log.append(subject, members, 0).thenCompose(ignored -> refresh());
    }

    /** Loads what has changed up to this call. */
    public CompletableFuture<?> refresh() {
        return load(false);
    }

    /** Loads at least the version that a shard asks for. The ledger has a lower one only if it has lost data. */
    CompletableFuture<?> catchUpWith(long wanted) {
        return catchingUp.join(() -> load(false)
                .thenCompose(ignored -> copy.version() >= wanted
                        ? completedFuture(true)
                        : log.append(ExclusionLog.Subject.EVERYTHING, List.of(), wanted)
                                .thenCompose(done -> load(false))));
    }

    /** Loads the board's bans unless the handle has them. That may need the step that opens the board's own shards. */
    CompletableFuture<Void> coverPartitions(Supplier<CompletableFuture<?>> openRoot) {
        return copy.banned() != null
                ? Futures.done()
                : covering.join(() -> load(true)
                                .thenCompose(ignored -> copy.banned() != null
                                        ? completedFuture(true)
                                        : extendBans(openRoot).thenCompose(done -> load(true))))
                        .thenAccept(ignored -> {});
    }

    /** Opening shows the new version to the board's own shards, which from then on take no ban that the log would not name. */
    private CompletableFuture<?> extendBans(Supplier<CompletableFuture<?>> openRoot) {
        BanList bans = new BanList(root);
        // Records that were written during the board's deletion would stay for ever.
        Supplier<CompletableFuture<?>> clear =
                () -> board.ledger().under(Registry.MAINTENANCE_PREFIX + "@/").clear();
        return root.known()
                .restore()
                .thenCompose(ignored -> bans.advance(BanList.Reach.BOARD, BanList.Reach.EXTENDING)
                        .thenCompose(done -> publish(ExclusionLog.Subject.EVERYTHING, List.of()))
                        .thenCompose(done -> openRoot.get())
                        .thenCompose(done -> hasPartitions())
                        .thenCompose(any -> bans.advance(
                                BanList.Reach.EXTENDING, any ? BanList.Reach.NEW_WRITES : BanList.Reach.PARTITIONS))
                        .thenCompose(done -> root.known().confirmAlive())
                        .exceptionallyCompose(Futures.cleanUpIf(BoardDeletedException.class::isInstance, clear)));
    }

    private CompletableFuture<Boolean> load(boolean withBans) {
        return loads.join(
                withBans,
                wishes -> log.version()
                        .thenCompose(version -> next(version, wishes.contains(true)))
                        .thenAccept(next -> copy = next)
                        .thenApply(ignored -> wishes));
    }

    private CompletableFuture<ExclusionCopy> next(long version, boolean withBans) {
        ExclusionCopy known = copy;
        if (withBans && known.banned() == null) {
            return ExclusionCopy.read(root, version, true);
        }
        return version == known.version()
                ? completedFuture(known)
                : log.between(known.version(), version)
                        .thenCompose(steps -> steps.isPresent()
                                ? known.update(root, version, steps.get())
                                : ExclusionCopy.read(root, version, known.banned() != null));
    }
}
