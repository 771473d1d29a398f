package io.leaderboard.redis.internal.batch;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.EncodingFormat;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The arguments and the reply of {@code read.lua}. */
public final class ReadFormat {
    private static final int QUERY_HEADER = 14;

    private ReadFormat() {}

    static Args queries(Keys keys, Shard shard, Table table, List<Query> queries) {
        Args args = Args.onTable(keys, shard, table).add("queries");
        queries.forEach(query -> args.add(encode(query)));
        return args;
    }

    static Args members(Keys keys, Shard shard, Table table, List<byte[]> members) {
        int length = 0;
        for (byte[] member : members) {
            length += Short.BYTES + member.length;
        }
        ByteBuffer ids = ByteBuffer.allocate(length);
        members.forEach(member -> ids.putShort((short) member.length).put(member));
        return Args.onTable(keys, shard, table)
                .add("members")
                .add(members.size())
                .add(ids.array());
    }

    static Optional<Answer<List<Slice>>> slices(List<Object> reply, Shard shard, List<Query> queries) {
        if (reply.isEmpty()) {
            return Optional.empty();
        }
        EncodingFormat encoding = EncodingFormat.of(shard);
        long size = Replies.number(reply, 1);
        Edge edge = shard.rules().exactTop() == null ? null : edge(Replies.bytes(reply, 4), Replies.number(reply, 5));
        List<Slice> slices = new ArrayList<>(queries.size());
        int at = headerLength(shard);
        for (Query query : queries) {
            long anchor = Replies.number(reply, at++);
            List<Position> entries = anchor >= 0 && query.before() + query.after() > 0
                    ? encoding.entries(Replies.bytes(reply, at++))
                    : List.of();
            boolean isLandmark = query.anchor() == Query.Anchor.LANDMARK || query.anchor() == Query.Anchor.SCORE;
            if (shard.rules().metadata() && !entries.isEmpty() && !isLandmark) {
                addMetadata(entries, Replies.list(reply, at++));
            }
            boolean ties = query.ties() && !entries.isEmpty();
            long better = ties ? Replies.number(reply, at++) : 0;
            long notWorse = ties ? Replies.number(reply, at++) : 0;
            slices.add(new Slice(size, anchor, Math.max(0, anchor - query.before()), entries, better, notWorse, edge));
        }
        return answer(reply, slices);
    }

    /** Returns a position or null for each member. */
    static Optional<Answer<List<@Nullable Position>>> positions(List<Object> reply, Shard shard, List<byte[]> members) {
        if (reply.isEmpty()) {
            return Optional.empty();
        }
        EncodingFormat encoding = EncodingFormat.of(shard);
        byte[] states = Replies.bytes(reply, headerLength(shard));
        List<?> absent = Replies.list(reply, headerLength(shard) + 1);
        List<@Nullable Position> found = new ArrayList<>(members.size());
        for (int i = 0, from = 0, skipped = 0; i < members.size(); i++) {
            if (skipped < absent.size() && Replies.number(absent, skipped) == i) {
                skipped++;
                found.add(null);
            } else {
                int end = encoding.endOfState(states, from);
                found.add(encoding.found(states, from, end, members.get(i)));
                from = end + 1;
            }
        }
        if (shard.rules().metadata()) {
            addMetadata(found, Replies.list(reply, headerLength(shard) + 2));
        }
        return answer(reply, found);
    }

    static long version(List<Object> reply) {
        return Replies.number(reply, 3);
    }

    /** Reads the reply of {@code scan.lua}. */
    public static Optional<Answer<Scan>> scan(List<Object> reply, Shard shard) {
        if (reply.isEmpty()) {
            return Optional.empty();
        }
        EncodingFormat encoding = EncodingFormat.of(shard);
        List<?> pairs = Replies.list(reply, 2);
        List<Position> positions = new ArrayList<>(pairs.size() / 2);
        for (int i = 0; i < pairs.size(); i += 2) {
            positions.add(encoding.found(pairs.get(i + 1), Replies.bytes(pairs, i)));
        }
        addMetadata(positions, Replies.list(reply, 3));
        return Optional.of(new Answer<>(new Scan(positions, Replies.text(reply, 1)), Replies.number(reply, 0), false));
    }

    static @Nullable Edge edge(byte[] position, long ahead) {
        return position.length == 0 ? null : new Edge(new Position(position), ahead);
    }

    private static void addMetadata(List<@Nullable Position> positions, List<?> texts) {
        for (int i = 0; i < texts.size(); i++) {
            Position position = positions.get(i);
            positions.set(i, position == null ? null : position.withMetadata(Replies.text(texts, i)));
        }
    }

    private static int headerLength(Shard shard) {
        return shard.rules().exactTop() == null ? 4 : 6;
    }

    private static <T> Optional<Answer<T>> answer(List<Object> reply, T value) {
        return Optional.of(new Answer<>(value, Replies.number(reply, 0), Replies.number(reply, 2) > 0));
    }

    private static byte[] encode(Query query) {
        int anchor = switch (query.anchor()) {
            case INDEX -> 0;
            case FROM -> 1;
            case BEHIND -> 2;
            case MEMBER -> 3;
            case LANDMARK -> 4;
            case SCORE -> 5;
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
}
