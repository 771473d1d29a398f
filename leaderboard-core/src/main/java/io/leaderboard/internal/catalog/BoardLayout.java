package io.leaderboard.internal.catalog;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.JobThreads;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.Deletion;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Setback;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows where the store keeps a board's shards and records. */
public record BoardLayout(BoardSettings settings, Backend backend) {
    private static final Logger LOG = LoggerFactory.getLogger(BoardLayout.class);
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
                .mapToObj(index -> new Shard.Identity(new ShardId(shardSet, index, count, layout), owner))
                .map(identity -> new Shard(settings.name(), identity, rules, exclusions, judge))
                .toList();
    }

    /** Returns the shards of every layout, oldest first, for a caller that removes them. */
    List<List<Shard>> allLayouts(String shardSet, BoardRecord record) {
        Revision revision = record.revision();
        Rules rules = settings.rules(settings.definition(), Revision.first(1));
        String owner = Owners.anyRevision(record.owner());
        Setback.Judge excuses = setback -> CompletableFuture.completedFuture(Setback.Verdict.EXCUSED);
        return IntStream.range(0, revision.layouts().size())
                .mapToObj(layout -> shards(shardSet, revision, layout, owner, rules, () -> Exclusions.NONE, excuses))
                .toList();
    }

    Ledger ledgerOf(BoardRecord record) {
        return new Ledger(backend.registry(), "board:" + Names.escape(settings.name()) + ":" + record.generation(), "");
    }

    JobThreads jobThreads() {
        return backend.scheduler().jobThreads();
    }

    /** Removes the data of a board that is marked as being deleted. That board may have had other settings. Blocks. */
    void erase(BoardRecord deleting) {
        StoredKind.steps(StoredKind::deletion).forEach(step -> Futures.awaitWrite(take(step, deleting)));
    }

    private CompletableFuture<?> take(Deletion step, BoardRecord deleting) {
        Ledger records = ledgerOf(deleting);
        return switch (step) {
            case EXPIRES, SHARED -> Futures.done();
            // The next board of the name gets a mark, a league deletes its own boards, and the catalog writes the line.
            case HIDDEN, AS_A_BOARD, LEAVES_A_LINE -> Futures.done();
            case WITH_SHARD -> {
                eraseShards(deleting, records);
                yield Futures.done();
            }
            case DROP_SEATS ->
                records.of(StoredKind.LEAGUE, "")
                        .under("seats:")
                        .forEach((start, listed) -> backend.seats().drop(records.list() + ":" + start));
            case DROP_ROSTER -> settings.ranksTeams() ? backend.rosters().drop(records.list()) : Futures.done();
            case DROP_SNAPSHOTS -> new SharedSnapshots(backend, settings.name()).drop(true);
            case WITH_LEDGER ->
                records.clear().thenCompose(ignored -> backend.registry().release(records.list()));
        };
    }

    private void eraseShards(BoardRecord deleting, Ledger records) {
        Function<String, CompletableFuture<Void>> erase = shardSet -> ShardLife.erase(
                backend,
                allLayouts(shardSet, deleting).stream().flatMap(List::stream).toList(),
                "deleted-" + deleting.generation());
        String own = Names.escape(settings.name());
        Futures.awaitWrite(erase.apply(own));
        Futures.awaitWrite(records.of(StoredKind.PARTITIONS, "")
                .forEach(shardSetsAtOnce(deleting.shards()), (key, state) -> erase.apply(own + "/" + key)));
        if (Futures.awaitWrite(LedgerId.ifSearchIsDue(records)).isEmpty()) {
            return;
        }
        try {
            Futures.awaitWrite(backend.admin().forEachPartition(own, key -> erase.apply(own + "/" + key)));
        } catch (StoreException e) {
            if (e.reason() != StoreException.Reason.REFUSED) {
                throw e;
            }
            // A deletion that could not end would keep the name from being used again.
            LOG.warn("Board '{}' is deleted without a search for unlisted partitions", settings.name(), e);
        }
    }
}
