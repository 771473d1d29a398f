package io.leaderboard.redis.internal.loss;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Nodes;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.ShardMemory;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.ServerClock;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Consumer;

/** The versions and batches that each shard has shown to this store. Every call on a shard compares with them. */
public final class SeenShards implements ShardMemory {
    /** What a shard must have before it takes a batch, so that the batch cannot hide a loss. */
    public record Expectation(long version, long sequence) {
        public static final Expectation NOTHING = new Expectation(0, 0);
    }

    private record Key(ShardId shard, String board) {
        Key(Shard shard) {
            this(shard.id(), Owners.board(shard.owner()));
        }
    }

    private final ConcurrentMap<Key, SeenShard> shards = new ConcurrentHashMap<>();
    private final Prober prober;
    private final Sweep sweep;

    public SeenShards(Scripts scripts, Keys keys, Nodes nodes, ServerClock clock) {
        prober = new Prober(scripts, keys, nodes, clock);
        sweep = new Sweep(
                shards.values(), prober, this::forgetIfEmpty, seen -> shards.remove(new Key(seen.shard()), seen));
    }

    /** Returns the version that an answer must have at least, if its question is sent now. */
    public long lowestVersion(Shard shard) {
        SeenShard seen = shards.get(new Key(shard));
        return seen == null ? 0 : seen.lowestVersion();
    }

    public Expectation expectation(Shard shard, String writer) {
        SeenShard seen = shards.get(new Key(shard));
        if (seen == null) {
            return Expectation.NOTHING;
        }
        Sighting batch = seen.batch();
        return new Expectation(
                seen.lowestConfirmedVersion(),
                batch.writer().equals(writer) ? batch.sequenceAt(prober.clock.now()) : 0);
    }

    /** Notes an acknowledged batch that has changed the shard. */
    public void applied(Shard shard, String writer, long sequence, long version, long serverMillis) {
        long boardMillis = shard.judge().boardMillis();
        Sighting batch =
                new Sighting(version, writer, sequence, serverMillis, serverMillis, System.nanoTime(), boardMillis);
        change(shard, seen -> seen.applied(shard, batch));
    }

    /** Notes the version in an answer that did not wait for replicas. */
    public void showed(Shard shard, long version) {
        if (version > lowestVersion(shard)) {
            boolean confirmed = !prober.awaitsReplicas(shard);
            change(shard, seen -> seen.showed(shard, version, confirmed));
        }
    }

    /** Examines a shard that has refused a batch. A judge who cannot be reached is asked again later, and writes go on. */
    public CompletableFuture<Void> refusedBatch(Shard shard, long version) {
        SeenShard seen = shards.get(new Key(shard));
        return seen == null
                ? Futures.done()
                : seen.examine(version)
                        .exceptionallyCompose(failure -> seen.awaitsJudge() ? Futures.done() : failedFuture(failure));
    }

    /** Examines a shard whose script has answered with too low a version. With replicas, a former primary may have done that. */
    public CompletableFuture<Void> answeredBehind(Shard shard, long version) {
        return refusedBatch(shard, prober.awaitsReplicas(shard) ? Long.MAX_VALUE : version);
    }

    @Override
    public CompletableFuture<Void> verify(List<Shard> asked) {
        return Futures.forAll(asked, shard -> {
            SeenShard seen = shards.computeIfAbsent(new Key(shard), ignored -> newEntry(shard));
            return seen.examine(Long.MAX_VALUE).whenComplete((ignored, failure) -> {
                sweep.changed(seen);
                forgetIfEmpty(seen);
            });
        });
    }

    @Override
    public CompletableFuture<Void> verifyIfKnown(List<Shard> asked) {
        return verify(asked.stream()
                .filter(shard -> shards.containsKey(new Key(shard)))
                .toList());
    }

    @Override
    public List<Seen> shardsOf(String board) {
        return shards.values().stream()
                .filter(seen -> seen.shard().board().equals(board))
                .flatMap(seen -> seen.summary().stream())
                .toList();
    }

    @Override
    public OptionalLong serverChangeNanos() {
        return prober.lastChangeNanos();
    }

    @Override
    public void close() {
        sweep.close();
    }

    private void change(Shard shard, Consumer<SeenShard> change) {
        sweep.changed(shards.compute(new Key(shard), (ignored, known) -> {
            SeenShard seen = known == null ? newEntry(shard) : known;
            change.accept(seen);
            return seen;
        }));
    }

    private SeenShard newEntry(Shard shard) {
        return new SeenShard(shard, prober, sweep::hurry);
    }

    private void forgetIfEmpty(SeenShard seen) {
        shards.computeIfPresent(new Key(seen.shard()), (ignored, known) -> known.isEmpty() ? null : known);
    }
}
