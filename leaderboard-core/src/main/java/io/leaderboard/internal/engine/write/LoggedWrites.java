package io.leaderboard.internal.engine.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.MemberHash;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes submissions from one or more logs to one shard set. For each source, a shard keeps a mark: the position of the
 * last write that it took from that source. Submissions at or below the mark are skipped. Call the methods in the order
 * in which they are declared. If {@link #metChange} is true in the end, the items must be added to a new instance.
 */
public final class LoggedWrites {
    /**
     * A submission with its place in a log. Positions are above 0, and are added in rising order for each source.
     *
     * @param reported the position up to which the reader has reported all rejections for good
     */
    public record Item(
            String source, long reported, long position, Submission submission, Consumer<SubmitResult> onEnd) {}

    private record Routed(Item item, int shard, Map<String, Long> marks) {
        long mark() {
            return requireNonNull(marks.get(item.source()));
        }
    }

    private record Lane(int shard, String source) {}

    private final ShardSet shardSet;
    private final BoardState state;
    private final List<Shard> shards;
    private final List<Routed> items = new ArrayList<>();
    private final Map<Integer, Map<String, Long>> marksByShard = new HashMap<>();

    private final Map<Lane, Map<Long, Ack.Status>> earlierRejections = new ConcurrentHashMap<>();
    private final List<Item> sent = new ArrayList<>();
    private final List<Write> writes = new ArrayList<>();
    private volatile boolean metChange;

    public LoggedWrites(ShardSet shardSet) {
        this.shardSet = shardSet;
        state = shardSet.board().state();
        shards = shardSet.shards().list(state);
    }

    public Board board() {
        return shardSet.board();
    }

    public void add(Item item) {
        int shard = MemberHash.shardOf(item.submission().member().getBytes(UTF_8), shards.size());
        Map<String, Long> marks = marksByShard.computeIfAbsent(shard, ignored -> new ConcurrentHashMap<>());
        marks.putIfAbsent(item.source(), 0L);
        items.add(new Routed(item, shard, marks));
    }

    public CompletableFuture<Void> readMarks() {
        return (items.stream().anyMatch(this::isBetweenSeasons)
                        ? new SettingsCheck(board()).learnSeasons()
                        : Futures.done())
                .thenCompose(ignored -> Futures.forAll(
                        marksByShard.entrySet(), shard -> stored(shard).thenAccept(shard.getValue()::putAll)))
                .thenCompose(ignored -> readRejections());
    }

    private boolean isBetweenSeasons(Routed routed) {
        return state.hasSeasons()
                && !state.seasons()
                        .spanAt(routed.item().submission().time().orElseGet(shardSet.board()::now))
                        .ranked();
    }

    /**
     * Makes the writes. It reports those that cannot be sent, and those that a shard rejected in an earlier attempt,
     * whose reader may have died before it could tell anyone.
     */
    public void prepare(Instant horizon) {
        WriteFactory factory = new WriteFactory(board(), horizon);
        for (Routed routed : items) {
            Item item = routed.item();
            long mark = routed.mark();
            if (item.position() <= mark) {
                Ack.Status earlier = earlierRejections
                        .getOrDefault(new Lane(routed.shard(), item.source()), Map.of())
                        .get(item.position());
                if (earlier != null) {
                    item.onEnd()
                            .accept(Prepared.rejected(item.submission().member(), Results.rejectionOf(earlier))
                                    .rejectedResult());
                }
                continue;
            }
            new SettingsCheck(board()).checkMetadata(item.submission());
            Prepared prepared = factory.prepare(item.submission(), Write.Kind.SUBMIT, Scope.ALL_VIEWS);
            Write write = prepared.write();
            if (write == null) {
                report(item, prepared.rejectedResult());
            } else {
                sent.add(item);
                writes.add(write.taking(new Write.Step(item.source(), mark, item.position(), item.reported())));
                routed.marks().put(item.source(), item.position());
            }
        }
    }

    /** Sends the writes. The returned task reports each result, and must not be run on an I/O thread. */
    public CompletableFuture<Runnable> write() {
        return Results.after(
                shardSet, shardSet.writer().apply(state, UnaryOperator.identity(), writes), (results, acks) -> () -> {
                    for (int i = 0; i < sent.size(); i++) {
                        if (acks.get(i).failure() instanceof LayoutChanged) {
                            metChange = true;
                        } else {
                            report(
                                    sent.get(i),
                                    results.of(sent.get(i).submission().member(), writes.get(i), acks.get(i)));
                        }
                    }
                });
    }

    /** Returns false if a shard has lost writes, which shows as a mark below the one that was read or written. */
    public CompletableFuture<Boolean> areStillStored() {
        return Futures.all(marksByShard.entrySet().stream()
                        .map(shard -> stored(shard)
                                .thenApply(now -> shard.getValue().entrySet().stream()
                                        .allMatch(mark -> now.getOrDefault(mark.getKey(), 0L) >= mark.getValue())))
                        .toList())
                .thenApply(intact -> !intact.contains(false));
    }

    /** Returns whether the board's settings have changed, so that the marks are no longer those of its shards. */
    public boolean metChange() {
        return metChange;
    }

    private CompletableFuture<Void> readRejections() {
        Set<Lane> repeated = items.stream()
                .filter(routed -> routed.item().position() <= routed.mark())
                .map(routed -> new Lane(routed.shard(), routed.item().source()))
                .collect(Collectors.toSet());
        return Futures.forAll(
                repeated,
                lane -> unlessChanged(
                                () -> shardSet.store().rejections(shards.get(lane.shard()), lane.source()),
                                Map::<Long, Ack.Status>of)
                        .thenAccept(found -> earlierRejections.put(lane, found)));
    }

    private <T> CompletableFuture<T> unlessChanged(Supplier<CompletableFuture<T>> read, Supplier<T> ifChanged) {
        return shardSet.shards().following(current -> {
            if (!current.get(0).owner().equals(state.owner())) {
                metChange = true;
            }
            return metChange ? completedFuture(ifChanged.get()) : read.get();
        });
    }

    private CompletableFuture<Map<String, Long>> stored(Map.Entry<Integer, Map<String, Long>> shard) {
        List<String> sources = List.copyOf(shard.getValue().keySet());
        return unlessChanged(
                        () -> shardSet.store().marks(shards.get(shard.getKey()), sources),
                        () -> sources.stream().map(shard.getValue()::get).toList())
                .thenApply(marks ->
                        IntStream.range(0, sources.size()).boxed().collect(Collectors.toMap(sources::get, marks::get)));
    }

    private void report(Item item, SubmitResult result) {
        shardSet.board().calls().wrote(result);
        item.onEnd().accept(result);
    }
}
