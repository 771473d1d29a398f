package io.leaderboard.redis.internal.script;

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
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of the rows in {@code rows.lua} and {@code suspended.lua}. */
public record RowFormat(ScoreCodec codec) {
    public TableRow row(byte[] member, byte[] stored) {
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

    /** Returns the bytes of a row, or none for no row. */
    public byte[] bytes(@Nullable TableRow row, boolean ofWindow) {
        if (row == null) {
            return new byte[0];
        }
        byte[] metadata = row.metadata().getBytes(UTF_8);
        // No state or step takes more than this, with all that goes with it.
        int most = codec.keyLength() + 2 * Double.BYTES;
        ByteBuffer bytes = ByteBuffer.allocate(most * (1 + row.steps().size()) + metadata.length);
        putState(bytes, row.sum()).putShort((short) metadata.length).put(metadata);
        if (ofWindow) {
            bytes.putInt(row.steps().size() * (Integer.BYTES + 2));
            row.steps()
                    .forEach(step -> bytes.put((byte) (step.start() >> Integer.SIZE))
                            .putInt((int) step.start())
                            .put((byte) (step.sum().onlyZeros() ? 0 : 1)));
            row.steps().forEach(step -> putStep(bytes, step.sum()));
        }
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private ByteBuffer putState(ByteBuffer to, TableRow.Sum sum) {
        Position position = sum.position(codec, new byte[0]);
        return put(to, position.bytes(), position.onlyZeros());
    }

    private void putStep(ByteBuffer to, TableRow.Sum sum) {
        if (codec instanceof PackedCodec packed) {
            ByteBuffer value = ByteBuffer.allocate(2 * Double.BYTES)
                    .putDouble((double) packed.oriented(sum.score()[0]))
                    .putDouble((double) Nanos.toMillis(sum.nanos()));
            put(to, value.array(), sum.onlyZeros());
        } else {
            putState(to, sum);
        }
    }

    private static ByteBuffer put(ByteBuffer to, byte[] value, boolean onlyZeros) {
        to.put((byte) (value.length + (onlyZeros ? 1 : 0))).put(value);
        return onlyZeros ? to.put((byte) 'z') : to;
    }

    /** Returns an entry for each table that a suspended member has left. */
    public List<Exported.Entry> left(byte[] member, byte[] stored) {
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

    static byte[] take(ByteBuffer rest, int length) {
        byte[] bytes = new byte[length];
        rest.get(bytes);
        return bytes;
    }
}
