package io.leaderboard.redis.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.MemberLog;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.redis.internal.batch.Batcher;
import io.leaderboard.redis.internal.batch.ReadFormat;
import io.leaderboard.redis.internal.batch.WriteFormat;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.LogFormat;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.TableFormat;
import io.leaderboard.redis.internal.script.Template;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Hands reads and writes to the queues that batch them. */
record RedisShards(Scripts scripts, Keys keys, SeenShards memory, Batcher batcher) implements ShardStore {

    /** The writes of a window share one deadline. This many take 16 round trips if they all go to one shard. */
    private static final int LARGEST_WRITE_WINDOW = 2_048;

    @Override
    public CompletableFuture<List<Ack>> apply(Shard shard, List<Write> writes, Opener opener) {
        return batcher.write(shard, writes, opener);
    }

    @Override
    public int writeWindow() {
        return Math.max(1, Math.min(LARGEST_WRITE_WINDOW, scripts.settings().maxPending() / 4));
    }

    @Override
    public CompletableFuture<Optional<Answer<List<Slice>>>> read(Shard shard, Table table, List<Query> queries) {
        return batcher.read(shard, table, queries);
    }

    @Override
    public CompletableFuture<Optional<Answer<List<Position>>>> lookUp(Shard shard, Table table, List<byte[]> members) {
        return batcher.lookUp(shard, table, members);
    }

    @Override
    public CompletableFuture<Optional<Answer<Scan>>> scan(Shard shard, Table table, String cursor) {
        return scripts.read(
                        TableFormat.script(Template.SCAN, shard, table),
                        Args.onTable(keys, shard, table).add(cursor))
                .thenApply(reply -> ReadFormat.scan(reply, TableFormat.of(shard)));
    }

    @Override
    public CompletableFuture<Optional<Integer>> attemptsUsed(Shard shard, Table table, byte[] member) {
        Keys.OfShard own = keys.of(shard.id());
        Args args = Args.on(own, shard).key(own.partOf(table.name(), "counts"));
        return scripts.read(Script.ATTEMPTS_USED, args.add(table.name()).add(member))
                .thenApply(reply -> reply.isEmpty() ? Optional.empty() : Optional.of((int) Replies.number(reply, 0)));
    }

    @Override
    public CompletableFuture<Optional<List<MemberLog>>> logs(Shard shard, List<byte[]> members) {
        Keys.OfShard own = keys.of(shard.id());
        Args args = Args.on(own, shard).keys(own.logs());
        members.forEach(args::add);
        LogFormat format = new LogFormat(shard.rules().codec());
        return scripts.read(TableFormat.script(Template.LOGS, shard), args)
                .thenApply(reply -> reply.isEmpty()
                        ? Optional.empty()
                        : Optional.of(IntStream.range(0, reply.size())
                                .mapToObj(i -> format.log(members.get(i), Replies.list(reply, i)))
                                .toList()));
    }

    @Override
    public CompletableFuture<Optional<Boolean>> isBanned(Shard shard, byte[] member) {
        return scripts.read(Script.STATE_FIELDS, Args.on(keys, shard).add("b:" + new String(member, UTF_8)))
                .thenApply(reply -> reply.isEmpty() ? Optional.empty() : Optional.of(Replies.isPresent(reply, 0)));
    }

    @Override
    public CompletableFuture<List<Long>> marks(Shard shard, List<String> sources) {
        Args args = Args.on(keys, shard);
        sources.forEach(source -> args.add(WriteFormat.markField(source)));
        return scripts.run(Script.STATE_FIELDS, args)
                .thenApply(reply -> IntStream.range(0, sources.size())
                        .mapToObj(i -> Replies.isPresent(reply, i) ? Replies.field(reply, i) : 0L)
                        .toList());
    }

    @Override
    public CompletableFuture<Map<Long, Ack.Status>> rejections(Shard shard, String source) {
        return scripts.run(Script.STATE_FIELDS, Args.on(keys, shard).add(WriteFormat.rejectionsField(source)))
                .thenApply(reply ->
                        Replies.isPresent(reply, 0) ? WriteFormat.rejections(Replies.bytes(reply, 0)) : Map.of());
    }

    @Override
    public CompletableFuture<Optional<Long>> version(Shard shard) {
        return scripts.read(Script.STATE_FIELDS, Args.on(keys, shard).add("version"))
                .thenApply(
                        reply -> Replies.isPresent(reply, 0) ? Optional.of(Replies.field(reply, 0)) : Optional.empty());
    }
}
