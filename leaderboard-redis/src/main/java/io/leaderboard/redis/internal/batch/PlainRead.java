package io.leaderboard.redis.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.redis.internal.script.EncodingFormat;
import io.leaderboard.redis.internal.script.Feature;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Pipeline;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.TableFormat;
import io.lettuce.core.protocol.CommandType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one table with plain commands, which costs Redis half of what a script does. The shard's state is read before and
 * after the data. An answer is given only if both show the same healthy table. In every other case the answer is null, and
 * the caller must ask the script, which sees one state and can name what is wrong.
 */
final class PlainRead {
    private static final int OWNER = 0;
    private static final int VERSION = 1;
    private static final int SIZE = 2;
    private static final int EDITION = 3;
    private static final int ORDER = 4;
    private static final int FIELDS = 5;

    /** An exact top's record, which {@code top-table.lua} describes. */
    private record Order(
            long ordered, long sampled, @Nullable Edge edge, boolean refilling) {
        static Order parse(byte[] stored) {
            ByteBuffer record = ByteBuffer.wrap(stored);
            long ordered = Integer.toUnsignedLong(record.getInt());
            long sampled = Integer.toUnsignedLong(record.getInt());
            byte[] edge = new byte[record.getShort()];
            int writeEdgeLength = record.get(edge).getShort();
            return new Order(ordered, sampled, ReadFormat.edge(edge, ordered), record.remaining() > writeEdgeLength);
        }
    }

    private final Shard shard;
    private final Table table;
    private final byte[] stateKey;
    private final List<byte[]> tableKeys;
    private final TableFormat format;
    private final EncodingFormat encoding;
    private final boolean indexed;

    PlainRead(Keys.OfShard keys, Shard shard, Table table) {
        this.shard = shard;
        this.table = table;
        stateKey = keys.state();
        format = TableFormat.of(shard);
        tableKeys = format.keys(keys, table);
        encoding = format.encoding();
        indexed = format.has(Feature.EXACT);
    }

    static boolean canAnswer(Query query) {
        return query.anchor() == Query.Anchor.INDEX && query.after() > 0 && !query.ties();
    }

    Pipeline lookUp(List<byte[]> members) {
        return indexed
                ? around(CommandType.HMGET, tableKeys.get(1), members)
                : around(CommandType.ZMSCORE, tableKeys.get(0), members);
    }

    Pipeline range(Query query) {
        byte[] first = bytes(Long.toString(start(query)));
        byte[] last = bytes(Long.toString(query.index() + query.after() - 1));
        return indexed
                ? around(CommandType.ZRANGE, tableKeys.get(0), List.of(first, last))
                : around(CommandType.ZREVRANGE, tableKeys.get(0), List.of(first, last, bytes("WITHSCORES")));
    }

    /** Returns a position or null for each member. One command has read them all, so writes in between do no harm. */
    @Nullable
    Answer<List<@Nullable Position>> positions(List<Object> reply, List<byte[]> members) {
        if (!isHealthy(reply) || !isUnchanged(reply, OWNER) || !isUnchanged(reply, EDITION)) {
            return null;
        }
        List<@Nullable Position> found = new ArrayList<>(members.size());
        for (int i = 0; i < members.size(); i++) {
            Object state = reply.get(FIELDS + i);
            found.add(state == null ? null : encoding.found(state, members.get(i)));
        }
        return new Answer<>(found, number(reply, EDITION), false);
    }

    @Nullable
    Answer<List<@Nullable Slice>> slice(List<Object> reply, Query query) {
        if (!isHealthy(reply) || !IntStream.range(0, FIELDS).allMatch(field -> isUnchanged(reply, field))) {
            return null;
        }
        List<Position> entries = new ArrayList<>();
        for (int at = FIELDS; at < sizesAt(reply); at += indexed ? 1 : 2) {
            byte[] member = Replies.bytes(reply, at);
            entries.add(indexed ? new Position(member) : encoding.found(reply.get(at + 1), member));
        }
        long size = number(reply, SIZE);
        Order order = order(reply);
        Slice slice = new Slice(size, query.index(), start(query), entries, 0, 0, order == null ? null : order.edge);
        long expected = Math.min(slice.ordered(), query.index() + query.after()) - slice.start();
        return query.index() <= size && entries.size() == expected && (order == null || !order.refilling)
                ? new Answer<>(List.of(slice), number(reply, EDITION), false)
                : null;
    }

    /** Returns the shard's version before the data was read, from a reply that has given an answer. */
    static long version(List<Object> reply) {
        return number(reply, VERSION);
    }

    private Pipeline around(CommandType command, byte[] key, List<byte[]> arguments) {
        String name = table.name();
        List<byte[]> fields =
                List.of(bytes("owner"), bytes("version"), bytes("t:" + name), bytes("e:" + name), bytes("o:" + name));
        Pipeline commands = new Pipeline(shard.board())
                .add(CommandType.HMGET, stateKey, fields)
                .add(command, key, arguments);
        // Asking for each key's size shows a key that is missing or has the wrong type.
        for (int i = 0; i < tableKeys.size(); i++) {
            commands.add(indexed && i == 1 ? CommandType.HLEN : CommandType.ZCARD, tableKeys.get(i), List.of());
        }
        return commands.add(CommandType.HMGET, stateKey, fields);
    }

    private boolean isHealthy(List<Object> reply) {
        if (reply.isEmpty()
                || reply.get(VERSION) == null
                || !Arrays.equals(Replies.bytes(reply, OWNER), bytes(shard.owner()))) {
            return false;
        }
        Order order = order(reply);
        long size = number(reply, SIZE);
        long[] expected =
                order == null ? new long[] {size, size, size} : new long[] {order.ordered, size, order.sampled};
        for (int i = 0; i < tableKeys.size(); i++) {
            if ((Replies.number(reply, sizesAt(reply) + i) == 0) != (expected[i] == 0)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isUnchanged(List<Object> reply, int field) {
        return Arrays.equals(Replies.bytes(reply, field), Replies.bytes(reply, reply.size() - FIELDS + field));
    }

    private int sizesAt(List<Object> reply) {
        return reply.size() - FIELDS - tableKeys.size();
    }

    private static long number(List<Object> reply, int field) {
        return Replies.isPresent(reply, field) ? Replies.field(reply, field) : 0;
    }

    private @Nullable Order order(List<Object> reply) {
        return format.has(Feature.TOP) && Replies.isPresent(reply, ORDER)
                ? Order.parse(Replies.bytes(reply, ORDER))
                : null;
    }

    private static long start(Query query) {
        return Math.max(0, query.index() - query.before());
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
