package io.leaderboard.redis.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.ExactTop;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardAdmin;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Feature;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.TableFormat;
import io.leaderboard.redis.internal.script.Template;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Changes to whole tables, one script call each. */
record RedisTables(Scripts scripts, Keys keys, SeenShards seen) implements TableAdmin {
    @Override
    public CompletableFuture<ShardStatus> status(Shard shard, List<String> views) {
        return status(shard, views, true, "0", new HashSet<>(), new HashSet<>());
    }

    @Override
    public CompletableFuture<ShardStatus> peek(Shard shard, List<String> views) {
        return status(shard, views, false, "0", new HashSet<>(), new HashSet<>());
    }

    private CompletableFuture<ShardStatus> status(
            Shard shard,
            List<String> views,
            boolean confirmed,
            String cursor,
            Set<String> tables,
            Set<String> partlyOrdered) {
        Keys.OfShard own = keys.of(shard.id());
        Args args = Args.on(own, shard)
                .key(own.tables())
                .add(cursor)
                .add(TableFormat.of(shard).has(Feature.TOP) ? "top" : "");
        views.forEach(view -> args.add("f:" + view));
        var answer = confirmed ? scripts.runConfirmed(Script.STATUS, args) : scripts.run(Script.STATUS, args);
        return answer.thenCompose(reply -> {
            if (reply.isEmpty()) {
                return completedFuture(ShardStatus.ABSENT);
            }
            tables.addAll(Replies.texts(Replies.list(reply, 1)));
            partlyOrdered.addAll(Replies.texts(Replies.list(reply, 4)));
            if (!Replies.text(reply, 0).equals("0")) {
                return status(shard, views, confirmed, Replies.text(reply, 0), tables, partlyOrdered);
            }
            List<?> fields = Replies.list(reply, 3);
            Map<String, Long> floors = new HashMap<>();
            for (int i = 0; i < views.size(); i++) {
                if (Replies.isPresent(fields, 2 + i)) {
                    floors.put(views.get(i), Replies.field(fields, 2 + i));
                }
            }
            long written = Replies.isPresent(fields, 1) ? Replies.field(fields, 1) : Long.MIN_VALUE;
            Optional<String> seal = Replies.optionalText(fields, 0).filter(text -> !text.equals(ShardAdmin.OPEN));
            boolean prunable = Replies.number(reply, 2) == 1;
            long version = Replies.number(reply, 5);
            seen.showed(shard, version);
            return completedFuture(new ShardStatus(seal, tables, partlyOrdered, floors, written, prunable, version));
        });
    }

    @Override
    public CompletableFuture<Void> raiseFloor(Shard shard, String view, long floor) {
        return scripts.perform(
                Script.RAISE_FLOOR, Args.on(keys, shard).add(view).add(floor).tracking(keys.of(shard.id()), shard));
    }

    @Override
    public CompletableFuture<Void> dropTable(Shard shard, String table) {
        Keys.OfShard own = keys.of(shard.id());
        Args args = Args.on(own, shard).key(own.tables()).keys(own.anyOfTable(table));
        return scripts.perform(Script.DROP_TABLE, args.add(table).tracking(own, shard));
    }

    @Override
    public CompletableFuture<Boolean> promote(Shard shard, Table staged, Table live, long edition, boolean confirmed) {
        Keys.OfShard own = keys.of(shard.id());
        TableFormat format = TableFormat.of(shard);
        Args args = Args.on(own, shard).key(own.tables()).key(own.absent());
        args.keys(format.keys(own, staged)).keys(format.keys(own, live)).tracking(own, shard);
        args.add(staged.name()).add(live.name()).add(edition);
        args.add(format.has(Feature.TOP) ? "top" : "").add(shard.rules().metadata() ? "metadata" : "");
        args.add(confirmed ? "confirmed" : "");
        return scripts.change(Script.PROMOTE, args).thenApply(Replies::isYes);
    }

    @Override
    public CompletableFuture<Boolean> roll(Shard shard, Table window) {
        requireNonNull(window.window());

        Script roll = TableFormat.script(Template.ROLL, shard, window);
        return scripts.run(roll, Args.onTable(keys, shard, window)).thenApply(reply -> Replies.number(reply, 0) > 0);
    }

    @Override
    public CompletableFuture<Boolean> refill(Shard shard, Table table) {
        ExactTop limits = requireNonNull(shard.rules().exactTop());
        Args args = Args.onTable(keys, shard, table)
                .add(table.view())
                .add(table.order())
                .add(limits.least())
                .add(limits.most());
        return scripts.run(TableFormat.script(Template.REFILL, shard, table), args)
                .thenApply(Replies::isYes);
    }

    @Override
    public CompletableFuture<Void> addToSample(Shard shard, Table table, List<byte[]> members) {
        return members.isEmpty() ? Futures.done() : sample(shard, table.name(), members);
    }

    @Override
    public CompletableFuture<Void> dropSample(Shard shard, String table) {
        return sample(shard, table, List.of());
    }

    private CompletableFuture<Void> sample(Shard shard, String table, List<byte[]> members) {
        Keys.OfShard own = keys.of(shard.id());
        Args args = Args.on(own, shard)
                .key(own.partOf(table, "index"))
                .key(own.partOf(table, "sample"))
                .add(table);
        members.forEach(args::add);
        return scripts.perform(TableFormat.script(Template.SAMPLE, shard), args);
    }

    @Override
    public CompletableFuture<Boolean> prune(Shard shard) {
        Keys.OfShard own = keys.of(shard.id());
        return scripts.run(Script.PRUNE, Args.on(own, shard).key(own.events())).thenApply(Replies::isYes);
    }

    @Override
    public CompletableFuture<Boolean> pruneLogs(Shard shard, long beforeMillis) {
        Keys.OfShard own = keys.of(shard.id());
        Args args = Args.on(own, shard).keys(own.logs()).tracking(own, shard).add(beforeMillis);
        return scripts.run(TableFormat.script(Template.PRUNE_LOGS, shard), args).thenApply(Replies::isYes);
    }

    @Override
    public CompletableFuture<Void> dropDamagedLogs(Shard shard) {
        Keys.OfShard own = keys.of(shard.id());
        return scripts.perform(Script.DROP_LOGS, Args.on(own, shard).keys(own.logs()));
    }

    @Override
    public void checkKeys(Shard shard, Table table, Consumer<String> faults, LongConsumer progress) {
        new TableCheck(this, shard, table).check(faults, progress);
    }

    @Override
    public void repairKeys(Shard shard, Table table) {
        new TableCheck(this, shard, table).repair();
    }
}
