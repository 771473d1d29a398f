package io.leaderboard.internal.maintenance;

import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Feeds;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.SuspensionList;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.value.Names;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
        List<Feeds.Status> consumerGroups,
        Set<String> suspended,
        List<String> pendingSettlements,
        List<String> unfinishedWork) {
    private static final int MAX_NAMED = 100;

    /** A damaged period has no sizes. */
    public record StoredPeriod(String view, String id, boolean closed, List<Long> membersByShard) {}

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
        (shardSet.isRoot() ? board.shardSets() : Stream.of(shardSet)).forEach(each -> {
            partitions.addAndGet(shardSet.isRoot() && !each.isRoot() ? 1 : 0);
            MaintenancePlan plan = Futures.await(MaintenancePlan.of(each));
            unsettled(plan).limit(MAX_NAMED - pending.size()).toList().forEach(pending::add);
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
                Futures.await(new Feeds(board.known()).statuses()),
                new TreeSet<>(suspensions.join().keySet()),
                pending,
                unfinished.entrySet().stream()
                        .map(job -> job.getValue().describe(job.getKey()))
                        .toList());
    }

    private static List<StoredPeriod> periods(ShardSet shardSet) {
        Inventory inventory = Futures.await(shardSet.shards().peek());
        return inventory.periods().stream()
                .map(period -> new StoredPeriod(
                        period.view().name(), period.span().id(), inventory.isClosed(period), sizes(shardSet, period)))
                .toList();
    }

    private static List<Long> sizes(ShardSet shardSet, Period period) {
        try {
            Reads reads = LiveReads.of(shardSet, now -> period.table());
            List<Slice> slices =
                    Futures.await(reads.run(reader -> reader.source().readAll(Query.atIndex(0))));
            return slices.stream().map(Slice::size).toList();
        } catch (StoreException e) {
            if (e.reason() != StoreException.Reason.DAMAGED) {
                throw e;
            }
            return List.of();
        }
    }

    private static Stream<String> unsettled(MaintenancePlan plan) {
        return plan.handlers().stream()
                .sorted()
                .flatMap(handler -> plan.pending(handler)
                        .map(period -> "handler '" + Names.unescape(handler) + "' on period "
                                + period.span().id() + " of " + plan.shardSet()));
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
