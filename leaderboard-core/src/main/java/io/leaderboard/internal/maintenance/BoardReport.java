package io.leaderboard.internal.maintenance;

import io.leaderboard.Erasure;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.StoredBoards;
import io.leaderboard.internal.catalog.SuspensionList;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.engine.read.StoredSource;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an operator wants to know of a board or a partition. Making it writes nothing.
 *
 * @param pendingSettlements up to 100, in words; for a board, those of its partitions too
 * @param unfinishedWork a line for each {@link Job} that has something left
 */
public record BoardReport(
        List<StoredPeriod> periods,
        long partitions,
        Set<String> handlers,
        boolean archived,
        List<String> losses,
        List<Group> consumerGroups,
        Set<String> suspended,
        List<String> pendingSettlements,
        List<String> unfinishedWork) {
    private static final int MAX_NAMED = 100;

    /**
     * A damaged period has no sizes.
     *
     * @param overdueMillis how long it has been due to be closed or purged
     * @param unarchivedMillis how long it has been waiting for its first copy
     */
    public record StoredPeriod(
            String view,
            String id,
            boolean current,
            boolean closed,
            List<Long> membersByShard,
            List<Long> bytesByShard,
            long overdueMillis,
            long unarchivedMillis) {
        private static StoredPeriod of(
                Board board, Inventory inventory, Period period, List<Slice> sizes, boolean awaitsCopy) {
            Instant now = board.now();
            boolean closed = inventory.isClosed(period);
            long sinceGrace = millisPast(period, board.maintenance().grace(), now);
            return new StoredPeriod(
                    period.view().name(),
                    period.span().id(),
                    period.span().contains(now),
                    closed,
                    sizes.stream().map(Slice::size).toList(),
                    // A member that is not in order is stored once instead of twice.
                    sizes.stream()
                            .map(slice -> (slice.size() + slice.ordered())
                                    * board.codec().bytesPerMember()
                                    / 2)
                            .toList(),
                    Math.max(millisPast(period, board.maintenance().retention(), now), closed ? 0 : sinceGrace),
                    awaitsCopy ? sinceGrace : 0);
        }

        private static long millisPast(Period period, @Nullable Duration wait, Instant now) {
            return wait != null && period.isOverFor(wait, now)
                    ? Duration.between(period.span().end().plus(wait), now).toMillis()
                    : 0;
        }
    }

    /** A consumer group, with the time up to which it has stored all of its topic, if that is known. */
    public record Group(
            String group, String topic, @Nullable String storedUntil) {
        private static Group of(Feeds.Status status) {
            Instant until = status.storedUntil();
            return new Group(status.group(), status.topic(), until.isAfter(Instant.EPOCH) ? until.toString() : null);
        }
    }

    /** Blocks, and on a board visits every partition. */
    public static BoardReport of(ShardSet shardSet) {
        Board board = shardSet.board();
        CompletableFuture<Map<String, SuspensionList.Entry>> suspensions =
                new SuspensionList(board.registration()).all();
        Futures.awaitAll(
                board.declarations().read(), suspensions, board.losses().load());

        List<String> pending = new ArrayList<>();
        Map<Job, Left> unfinished = new EnumMap<>(Job.class);
        AtomicLong partitions = new AtomicLong();
        (shardSet.isRoot() ? ShardSet.all(board) : Stream.of(shardSet)).forEach(each -> {
            partitions.addAndGet(shardSet.isRoot() && !each.isRoot() ? 1 : 0);
            MaintenancePlan plan = Futures.await(MaintenancePlan.of(each));
            Job.SETTLING.left(plan).limit(MAX_NAMED - pending.size()).toList().forEach(pending::add);
            Stream.of(Job.values())
                    .filter(job -> !job.isOfWholeBoard() || each.id().equals(shardSet.id()))
                    .forEach(job -> job.left(plan)
                            .forEach(name -> unfinished
                                    .computeIfAbsent(job, any -> new Left())
                                    .add(name)));
        });
        return new BoardReport(
                periods(shardSet),
                partitions.get(),
                board.declarations().handlers().stream()
                        .map(Names::unescape)
                        .collect(Collectors.toCollection(TreeSet::new)),
                board.declarations().areArchivesInUse(),
                board.losses().describe(),
                Futures.await(new Feeds(board.known()).statuses()).stream()
                        .map(Group::of)
                        .toList(),
                new TreeSet<>(suspensions.join().keySet()),
                pending,
                unfinished.entrySet().stream()
                        .map(job -> job.getValue().describe(job.getKey()))
                        .toList());
    }

    /** Returns only the periods of the board itself, for gauges. It does not block, and fails if one is damaged. */
    public static CompletableFuture<List<StoredPeriod>> measure(Board board) {
        ShardSet root = ShardSet.root(board);
        Function<Inventory, CompletableFuture<List<StoredPeriod>>> measure =
                inventory -> awaitingCopy(root).thenCompose(awaits -> {
                    Function<Period, CompletableFuture<StoredPeriod>> read = period -> new StoredSource(
                                    root, inventory.asked(), period.table())
                            .readAll(Query.atIndex(0))
                            .thenApply(sizes -> StoredPeriod.of(board, inventory, period, sizes, awaits.test(period)));
                    return Futures.inPieces(inventory.periods(), 1, one -> Futures.map(one, read));
                });
        return board.known()
                .confirmAlive()
                .thenCompose(ignored -> root.shards()
                        .following(shards -> root.shards().inventory().thenCompose(measure)));
    }

    /** Returns the boards whose deletion is running or was cut short. They have no report of their own. Blocks. */
    public static List<String> unfinishedDeletions(LeaderboardStore store) {
        return StoredBoards.namesBeingDeleted(store.backend()).toList();
    }

    /** Returns false if no ranking held one of the erased ids, as after a slip in typing. */
    public static boolean foundAnyone(Erasure erasure) {
        return !(erasure instanceof ErasureResult result && result.rankings().isEmpty());
    }

    private static List<StoredPeriod> periods(ShardSet shardSet) {
        Inventory inventory = Futures.await(shardSet.shards().peek());
        Predicate<Period> awaits = Futures.await(awaitingCopy(shardSet));
        return inventory.periods().stream()
                .map(period -> StoredPeriod.of(
                        shardSet.board(), inventory, period, sizes(shardSet, period), awaits.test(period)))
                .toList();
    }

    private static CompletableFuture<Predicate<Period>> awaitingCopy(ShardSet shardSet) {
        return shardSet.board().maintenance().tiers().isEmpty()
                ? CompletableFuture.completedFuture(period -> false)
                : ArchiveState.records(shardSet)
                        .all()
                        .thenApply(copied -> period -> !copied.containsKey(period.tableName()));
    }

    private static List<Slice> sizes(ShardSet shardSet, Period period) {
        try {
            Reads reads = LiveReads.of(shardSet, now -> period.table());
            return Futures.await(reads.run(reader -> reader.source().readAll(Query.atIndex(0))));
        } catch (StoreException e) {
            if (e.reason() != StoreException.Reason.DAMAGED) {
                throw e;
            }
            return List.of();
        }
    }

    /** What is left of one job. */
    private static final class Left {
        private static final int MAX_NAMES = 5;

        private final List<String> names = new ArrayList<>();
        private long count;

        void add(String name) {
            if (count++ < MAX_NAMES && !name.isEmpty()) {
                names.add(name);
            }
        }

        String describe(Job job) {
            return job.describe(count) + " left"
                    + (names.isEmpty() ? "" : " (" + String.join(", ", names) + (count > MAX_NAMES ? ", ...)" : ")"));
        }
    }
}
