package io.leaderboard.internal.catalog;

import io.leaderboard.internal.Names;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Setback;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.StoredKind;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Knows where the store keeps a board's shards and records. */
public record BoardLayout(BoardSettings settings, Backend backend) {
    private static final int MAX_SHARDS_AT_ONCE = 2_048;

    /** Returns how many partitions may be worked on together. */
    public static int shardSetsAtOnce(int shards) {
        return Math.max(1, MAX_SHARDS_AT_ONCE / shards);
    }

    List<Shard> shards(
            String shardSet,
            Revision revision,
            int layout,
            String owner,
            Rules rules,
            Supplier<Exclusions> exclusions,
            Setback.Judge judge) {
        int count = revision.layouts().get(layout);
        return IntStream.range(0, count)
                .mapToObj(index -> new Shard(
                        settings.name(), new ShardId(shardSet, index, count, layout), owner, rules, exclusions, judge))
                .toList();
    }

    /** Returns the shards of every layout, oldest first, for a caller that removes them. */
    List<List<Shard>> allLayouts(String shardSet, BoardRecord record) {
        Revision revision = record.revision();
        Rules rules = settings.rules(settings.definition(), Revision.first(1));
        return IntStream.range(0, revision.layouts().size())
                .mapToObj(layout -> shards(
                        shardSet,
                        revision,
                        layout,
                        Owners.anyRevision(record.owner()),
                        rules,
                        () -> Exclusions.NONE,
                        setback -> CompletableFuture.completedFuture(Setback.Verdict.EXCUSED)))
                .toList();
    }

    Ledger ledgerOf(BoardRecord record) {
        return new Ledger(backend.registry(), "board:" + Names.escape(settings.name()) + ":" + record.generation(), "");
    }

    /** Removes the data of a board that is marked as being deleted. That board may have had other settings. */
    CompletableFuture<Void> erase(BoardRecord deleting) {
        Function<String, CompletableFuture<Void>> eraseShardSet = shardSet -> ShardLife.erase(
                backend,
                allLayouts(shardSet, deleting).stream().flatMap(List::stream).toList(),
                "deleted-" + deleting.generation());
        String own = Names.escape(settings.name());
        Ledger records = ledgerOf(deleting);
        return eraseShardSet
                .apply(own)
                .thenCompose(ignored -> records.of(StoredKind.PARTITIONS, "")
                        .forEach(
                                shardSetsAtOnce(deleting.shards()),
                                (partition, state) -> eraseShardSet.apply(own + "/" + partition)))
                .thenCompose(ignored -> records.clear())
                .thenCompose(ignored -> backend.registry().release(records.list()));
    }
}
