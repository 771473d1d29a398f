package io.leaderboard.internal.engine.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.MemberHash;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes submissions from one or more logs to one shard set. For each source, a shard keeps a mark: the position of the
 * last write that it took from that source. Submissions at or below the mark are skipped. Call the methods in the order
 * in which they are declared. If {@link #metChange} is true in the end, the items must be added to a new instance.
 */
public final class LoggedWrites {
    /** A submission with its place in a log. Positions are above 0, and are added in rising order for each source. */
    public record Item(String source, long position, Submission submission, Consumer<SubmitResult> onEnd) {}

    private record Routed(Item item, Map<String, Long> marks) {}

    private final ShardSet shardSet;
    private final BoardState state;
    private final List<Shard> shards;
    private final List<Routed> items = new ArrayList<>();
    private final Map<Integer, Map<String, Long>> marksByShard = new HashMap<>();

    private volatile boolean metChange;

    public LoggedWrites(ShardSet shardSet) {
        this.shardSet = shardSet;
        state = shardSet.board().state();
        shards = shardSet.shards(state);
    }

    public void add(Item item) {
        int shard = MemberHash.shardOf(item.submission().member().getBytes(UTF_8), shards.size());
        Map<String, Long> marks = marksByShard.computeIfAbsent(shard, ignored -> new ConcurrentHashMap<>());
        marks.putIfAbsent(item.source(), 0L);
        items.add(new Routed(item, marks));
    }

    public CompletableFuture<Void> readMarks() {
        return (items.stream().anyMatch(this::isBetweenSeasons)
                        ? new BoardWriter(shardSet).learnSeasons()
                        : Futures.done())
                .thenCompose(ignored -> Futures.forAll(
                        marksByShard.entrySet(), shard -> stored(shard).thenAccept(shard.getValue()::putAll)));
    }

    private boolean isBetweenSeasons(Routed routed) {
        return state.hasSeasons()
                && !state.seasons()
                        .spanAt(routed.item().submission().time().orElseGet(shardSet.board()::now))
                        .ranked();
    }

    /** Sends the writes. The returned task reports each result, and must not be run on an I/O thread. */
    public CompletableFuture<Runnable> write() {
        WriteFactory factory = new WriteFactory(shardSet.board());
        List<Runnable> rejections = new ArrayList<>();
        List<Item> sent = new ArrayList<>(items.size());
        List<Write> writes = new ArrayList<>(items.size());
        for (Routed routed : items) {
            Item item = routed.item();
            long mark = requireNonNull(routed.marks().get(item.source()));
            if (item.position() <= mark) {
                continue;
            }
            new SettingsCheck(shardSet.board()).checkMetadata(item.submission());
            Prepared prepared = factory.prepare(item.submission(), Write.Kind.SUBMIT, Scope.ALL_VIEWS);
            Write write = prepared.write();
            if (write == null) {
                rejections.add(() -> report(item, prepared.rejectedResult()));
            } else {
                sent.add(item);
                writes.add(write.taking(new Write.Step(item.source(), mark, item.position())));
                routed.marks().put(item.source(), item.position());
            }
        }
        return new BoardWriter(shardSet)
                .apply(state, writes)
                .thenCompose(acks -> Results.of(shardSet, acks).thenApply(results -> () -> {
                    for (int i = 0; i < sent.size(); i++) {
                        if (acks.get(i).failure() instanceof LayoutChanged) {
                            metChange = true;
                        } else {
                            report(
                                    sent.get(i),
                                    results.of(sent.get(i).submission().member(), writes.get(i), acks.get(i)));
                        }
                    }
                    rejections.forEach(Runnable::run);
                }));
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

    private CompletableFuture<Map<String, Long>> stored(Map.Entry<Integer, Map<String, Long>> shard) {
        List<String> sources = List.copyOf(shard.getValue().keySet());
        return shardSet.following(current -> {
                    if (!current.get(0).owner().equals(state.owner())) {
                        metChange = true;
                    }
                    return metChange
                            ? completedFuture(
                                    sources.stream().map(shard.getValue()::get).toList())
                            : shardSet.store().marks(shards.get(shard.getKey()), sources);
                })
                .thenApply(marks ->
                        IntStream.range(0, sources.size()).boxed().collect(Collectors.toMap(sources::get, marks::get)));
    }

    private void report(Item item, SubmitResult result) {
        shardSet.board().calls().wrote(result);
        item.onEnd().accept(result);
    }
}
