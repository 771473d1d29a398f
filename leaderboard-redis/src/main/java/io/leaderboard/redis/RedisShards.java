package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.spi.Ack;
import io.leaderboard.spi.Answer;
import io.leaderboard.spi.Position;
import io.leaderboard.spi.Query;
import io.leaderboard.spi.Shard;
import io.leaderboard.spi.ShardStore;
import io.leaderboard.spi.Slice;
import io.leaderboard.spi.Table;
import io.leaderboard.spi.Write;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Reads a shard with one script call, and hands writes to the group commit. */
final class RedisShards implements ShardStore {

    private static final int LARGEST_WRITE_WINDOW = 4_096;
    private static final int QUERY_HEADER = 14;
    private static final int REPLY_HEADER = 3;
    private static final int REPLY_ITEMS_PER_QUERY = 5;

    private final Scripts scripts;
    private final Keys keys;
    private final GroupCommit writes;
    private final int writeWindow;

    RedisShards(Scripts scripts, Keys keys, GroupCommit writes, Admission admission) {
        this.scripts = scripts;
        this.keys = keys;
        this.writes = writes;
        writeWindow = Math.max(1, Math.min(LARGEST_WRITE_WINDOW, admission.limit() / 4));
    }

    @Override
    public CompletableFuture<List<Ack>> apply(Shard shard, List<Write> batch) {
        return writes.submit(shard, batch);
    }

    @Override
    public int writeWindow() {
        return writeWindow;
    }

    @Override
    public CompletableFuture<Optional<Answer<List<Slice>>>> read(Shard shard, Table table, List<Query> queries) {
        Wire wire = Wire.of(shard.rules().codec());
        Args args = readArgs(shard, table, wire).add("queries");
        queries.forEach(query -> args.add(encode(query)));
        return scripts.read(wire.readScript(), args)
                .thenApply(reply -> reply.isEmpty() ? Optional.empty() : answer(reply, slices(reply, wire)));
    }

    @Override
    public CompletableFuture<Optional<Answer<List<Position>>>> lookUp(Shard shard, Table table, List<byte[]> members) {
        Wire wire = Wire.of(shard.rules().codec());
        Args args = readArgs(shard, table, wire).add("members");
        members.forEach(args::add);
        return scripts.read(wire.readScript(), args).thenApply(reply -> {
            if (reply.isEmpty()) {
                return Optional.empty();
            }
            List<?> states = Replies.list(reply, REPLY_HEADER);
            List<Position> found = new ArrayList<>(members.size());
            for (int i = 0; i < members.size(); i++) {
                if (Replies.isPresent(states, i)) {
                    found.add(wire.found(states, i, members.get(i)));
                }
            }
            return answer(reply, found);
        });
    }

    @Override
    public CompletableFuture<Optional<Boolean>> isBanned(Shard shard, byte[] member) {
        byte[] field = ByteBuffer.allocate(2 + member.length)
                .put("b:".getBytes(UTF_8))
                .put(member)
                .array();
        return scripts.read(
                        Script.STATE_FIELDS, Args.on(keys.of(shard.id()), shard).add(field))
                .thenApply(reply -> reply.isEmpty() ? Optional.empty() : Optional.of(Replies.isPresent(reply, 0)));
    }

    @Override
    public CompletableFuture<Optional<Long>> version(Shard shard) {
        return scripts.read(
                        Script.STATE_FIELDS, Args.on(keys.of(shard.id()), shard).add("version"))
                .thenApply(reply -> reply.isEmpty() || !Replies.isPresent(reply, 0)
                        ? Optional.empty()
                        : Optional.of(Long.parseLong(Replies.text(reply, 0))));
    }

    private static <T> Optional<Answer<T>> answer(List<Object> reply, T value) {
        return Optional.of(new Answer<>(value, Replies.number(reply, 0), Replies.number(reply, 2) > 0));
    }

    private Args readArgs(Shard shard, Table table, Wire wire) {
        Keys.OfShard own = keys.of(shard.id());
        return Args.on(own, shard)
                .keys(own.table(table, shard.rules()))
                .add(wire.zero())
                .add(table.name())
                .add(shard.rules().dense() ? "dense" : "")
                .add(table.window() == null ? "" : Long.toString(table.window().oldest()));
    }

    private static byte[] encode(Query query) {
        int anchor = switch (query.anchor()) {
            case INDEX -> 0;
            case FROM -> 1;
            case BEHIND -> 2;
            case MEMBER -> 3;
        };
        return ByteBuffer.allocate(QUERY_HEADER + query.bytes().length)
                .put((byte) anchor)
                .putDouble((double) query.index())
                .putShort((short) query.before())
                .putShort((short) query.after())
                .put((byte) (query.ties() ? 1 : 0))
                .put(query.bytes())
                .array();
    }

    private static List<Slice> slices(List<Object> reply, Wire wire) {
        List<Slice> slices = new ArrayList<>();
        for (int at = REPLY_HEADER; at < reply.size(); at += REPLY_ITEMS_PER_QUERY) {
            slices.add(new Slice(
                    Replies.number(reply, 1),
                    Replies.number(reply, at),
                    Replies.number(reply, at + 1),
                    wire.entries(Replies.list(reply, at + 4)),
                    Replies.number(reply, at + 2),
                    Replies.number(reply, at + 3)));
        }
        return slices;
    }
}
