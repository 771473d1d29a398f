package io.leaderboard.redis.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Shard;
import io.lettuce.core.protocol.CommandArgs;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A script's keys and arguments. */
public final class Args {
    private final List<byte[]> keys = new ArrayList<>();
    private final List<byte[]> values = new ArrayList<>();
    private String board = "";

    /** Starts the arguments of a script on a shard, which always takes the state's key and the owner first. */
    public static Args on(Keys.OfShard keys, Shard shard) {
        Args args = new Args().key(keys.state()).add(shard.owner());
        args.board = shard.board();
        return args;
    }

    public static Args on(Keys keys, Shard shard) {
        return on(keys.of(shard.id()), shard);
    }

    /** Starts the arguments of a script that reads or rolls one table. */
    public static Args onTable(Keys keys, Shard shard, Table table) {
        Keys.OfShard shardKeys = keys.of(shard.id());
        Table.Window window = table.window();
        return on(shardKeys, shard)
                .keys(TableFormat.of(shard).keys(shardKeys, table))
                .add(table.name())
                .add(window == null ? "" : Long.toString(window.oldest()));
    }

    /** Returns the name of the board, or an empty string if the call is not on a shard. */
    String board() {
        return board;
    }

    /** Adds the key in which the script notes its changes, if the shard is being copied. It must be the last key. */
    public Args tracking(Keys.OfShard own, Shard shard) {
        return shard.rules().tracked() ? key(own.changed()) : this;
    }

    public Args key(byte[] key) {
        keys.add(key);
        return this;
    }

    public Args keys(List<byte[]> more) {
        keys.addAll(more);
        return this;
    }

    public Args add(byte[] value) {
        values.add(value);
        return this;
    }

    public Args add(String value) {
        return add(value.getBytes(UTF_8));
    }

    public Args add(long value) {
        return add(Long.toString(value));
    }

    /** Adds ids as one argument, each after its length in two bytes. That costs both sides less than an argument for each. */
    public Args addJoined(List<byte[]> ids) {
        int length = 0;
        for (byte[] id : ids) {
            length += Short.BYTES + id.length;
        }
        ByteBuffer joined = ByteBuffer.allocate(length);
        ids.forEach(id -> joined.putShort((short) id.length).put(id));
        return add(joined.array());
    }

    public Args addAll(List<String> more) {
        more.forEach(this::add);
        return this;
    }

    byte[] firstKey() {
        return keys.get(0);
    }

    CommandArgs<byte[], byte[]> addTo(CommandArgs<byte[], byte[]> command) {
        command.add(keys.size()).addKeys(keys);
        values.forEach(command::add);
        return command;
    }
}
