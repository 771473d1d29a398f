package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardMoves;
import io.leaderboard.internal.spi.Write;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes the numbers of one exported shard to the target's shards that need them. Its methods block. */
record NumberRouting(ShardSet target, Item.Numbers item) {
    /** Does nothing with attempts if the target counts them in other periods, or not at all. */
    void put(Write.@Nullable Step once) {
        part().ifPresent(part -> {
            if (onEachShard(part, (shard, entries) -> moves().put(shard, part, entries, once))
                    .contains(false)) {
                throw new LeaderboardException(
                        target + " has been deleted or has lost a shard while it was being filled");
            }
        });
    }

    /** Returns the lowest number that the target's shards have for each of the keys, where 0 stands for none. */
    Map<ByteBuffer, Long> lowest() {
        return found().stream()
                .collect(Collectors.toMap(entry -> ByteBuffer.wrap(entry.key()), Exported.Entry::number, Math::min));
    }

    boolean targetHasAny() {
        return found().stream().anyMatch(entry -> entry.number() > 0);
    }

    private List<Exported.Entry> found() {
        return part().stream()
                .flatMap(part -> onEachShard(part, (shard, entries) -> lookUp(shard, part, entries)).stream())
                .flatMap(List::stream)
                .toList();
    }

    private CompletableFuture<List<Exported.Entry>> lookUp(Shard shard, Part part, List<Exported.Entry> wanted) {
        List<byte[]> keys = wanted.stream().map(Exported.Entry::key).toList();
        return moves().export(shard, part, keys, Scan.START).thenApply(found -> {
            Map<ByteBuffer, Long> numbers = found.entries().stream()
                    .collect(
                            Collectors.toMap(entry -> ByteBuffer.wrap(entry.key()), Exported.Entry::number, Math::max));
            return keys.stream()
                    .map(key -> new Exported.Entry(key, numbers.getOrDefault(ByteBuffer.wrap(key), 0L)))
                    .toList();
        });
    }

    private <T> List<T> onEachShard(Part part, BiFunction<Shard, List<Exported.Entry>, CompletableFuture<T>> task) {
        return Futures.awaitWrite(target.shards().following(shards -> {
            List<CompletableFuture<T>> results = new ArrayList<>();
            if (part.byMember()) {
                item.entries().stream()
                        .collect(Collectors.groupingBy(
                                entry -> Shards.homeOf(entry.key(), shards).id().index()))
                        .forEach((home, own) -> results.add(task.apply(shards.get(home), own)));
            } else {
                // A member's shard is its hash modulo the count, so two shards share members only if they agree
                // modulo this.
                int common = BigInteger.valueOf(shards.size())
                        .gcd(BigInteger.valueOf(item.shards()))
                        .intValue();
                for (int index = item.shard() % common; index < shards.size(); index += common) {
                    results.add(task.apply(shards.get(index), item.entries()));
                }
            }
            return Futures.all(results);
        }));
    }

    private Optional<Part> part() {
        View attempts = target.board().state().attempts();
        return item.table().isEmpty()
                ? Optional.of(Part.of(item.kind()))
                : Optional.ofNullable(attempts)
                        .flatMap(view ->
                                view.periodOf(item.table(), target.board().now()))
                        .map(period -> Part.of(period.table().as(Table.Role.ATTEMPTS)));
    }

    private ShardMoves moves() {
        return target.board().backend().moves();
    }
}
