package io.leaderboard.internal.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.TableAdmin;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Runs each change to a whole table under its shard's lock. */
record MemoryTableAdmin(MemoryShards shards) implements TableAdmin {
    private static final int PRUNED_AT_ONCE = 1_000;

    @Override
    public CompletableFuture<ShardStatus> status(Shard shard, List<String> views) {
        return shards.with(shard, ShardStatus.ABSENT, own -> own.status(shards.nowMillis()));
    }

    @Override
    public CompletableFuture<Void> raiseFloor(Shard shard, String view, long floor) {
        return change(
                shard,
                tables -> tables.raiseFloor(view, floor),
                copying -> copying.note(Part.FLOORS.name(), view.getBytes(UTF_8)));
    }

    @Override
    public CompletableFuture<Void> dropTable(Shard shard, String table) {
        return change(shard, tables -> tables.drop(table), copying -> copying.noteWhole(table));
    }

    @Override
    public CompletableFuture<Boolean> promote(Shard shard, Table staged, Table live, long edition, boolean confirmed) {
        return shards.with(shard, false, own -> {
            if (shard.rules().tracked()) {
                List.of(staged.name(), live.name()).forEach(own.copying()::noteWhole);
            }
            return own.tables.promote(shard.rules(), staged, live, edition, confirmed);
        });
    }

    @Override
    public CompletableFuture<Boolean> roll(Shard shard, Table window) {
        return shards.with(shard, false, own -> own.tables.roll(window));
    }

    @Override
    public CompletableFuture<Boolean> refill(Shard shard, Table table) {
        return shards.with(shard, false, own -> own.tables.refill(table));
    }

    /** A table of this store makes its sample when its shard is revised. */
    @Override
    public CompletableFuture<Void> addToSample(Shard shard, Table table, List<byte[]> members) {
        return Futures.done();
    }

    @Override
    public CompletableFuture<Void> dropSample(Shard shard, String table) {
        return Futures.done();
    }

    @Override
    public CompletableFuture<Boolean> prune(Shard shard) {
        return shards.with(shard, false, own -> own.eventIds.forgetOld(shards.nowMillis(), PRUNED_AT_ONCE));
    }

    @Override
    public CompletableFuture<Boolean> pruneLogs(Shard shard, long beforeMillis) {
        return shards.with(shard, false, own -> {
            List<byte[]> members = own.logs.prune(beforeMillis);
            if (shard.rules().tracked()) {
                members.forEach(member -> own.copying().note(Part.SUBMISSIONS.name(), member));
            }
            return false;
        });
    }

    private CompletableFuture<Void> change(Shard shard, Consumer<MemoryTables> change, Consumer<MemoryCopying> note) {
        return shards.change(shard, own -> {
            change.accept(own.tables);
            if (shard.rules().tracked()) {
                note.accept(own.copying());
            }
        });
    }
}
