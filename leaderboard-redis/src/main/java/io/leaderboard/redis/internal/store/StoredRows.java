package io.leaderboard.redis.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.model.PackedCodec;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.TableRow;
import io.leaderboard.internal.value.Nanos;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Reads the rows that {@code rows.lua} and {@code suspended.lua} write. */
record StoredRows(ScoreCodec codec) {
    TableRow row(byte[] member, byte[] stored) {
        ByteBuffer rest = ByteBuffer.wrap(stored);
        Position position = position(take(rest, Byte.toUnsignedInt(rest.get())), member);
        String metadata = new String(take(rest, Short.toUnsignedInt(rest.getShort())), UTF_8);
        List<TableRow.Step> steps = new ArrayList<>(0);
        ByteBuffer list = ByteBuffer.wrap(take(rest, rest.hasRemaining() ? rest.getInt() : 0));
        while (list.hasRemaining()) {
            long start = (long) list.get() << Integer.SIZE | Integer.toUnsignedLong(list.getInt());
            list.get(); // The step's own record says the same about zeros.
            steps.add(new TableRow.Step(start, step(take(rest, Byte.toUnsignedInt(rest.get())))));
        }
        return new TableRow(member, TableRow.Sum.of(codec, position), metadata, steps);
    }

    /** Returns an entry for each table that a suspended member has left. */
    List<Exported.Entry> left(byte[] member, byte[] stored) {
        List<Exported.Entry> entries = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(stored); rest.hasRemaining(); ) {
            String table = new String(take(rest, Short.toUnsignedInt(rest.getShort())), UTF_8);
            long edition = (long) rest.getDouble();
            entries.add(new Exported.Entry(member, edition, table, row(member, take(rest, rest.getInt()))));
        }
        return entries;
    }

    private TableRow.Sum step(byte[] stored) {
        if (codec instanceof PackedCodec packed) {
            ByteBuffer rest = ByteBuffer.wrap(stored);
            long[] score = {packed.oriented((long) rest.getDouble())};
            return new TableRow.Sum(
                    score, Nanos.of(Instant.ofEpochMilli((long) rest.getDouble())), rest.hasRemaining());
        }
        return TableRow.Sum.of(codec, position(stored, new byte[0]));
    }

    private Position position(byte[] state, byte[] member) {
        int key = codec.keyLength();
        ByteBuffer bytes = ByteBuffer.allocate(key + member.length);
        return new Position(bytes.put(state, 0, key).put(member).array(), state.length > key, "");
    }

    private static byte[] take(ByteBuffer rest, int length) {
        byte[] bytes = new byte[length];
        rest.get(bytes);
        return bytes;
    }
}
