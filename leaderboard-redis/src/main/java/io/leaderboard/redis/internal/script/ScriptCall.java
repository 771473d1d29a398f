package io.leaderboard.redis.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.redis.internal.connection.NodeConnection;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.protocol.CommandType;
import java.util.List;

/** A script with its keys and arguments. */
final class ScriptCall implements Call {
    private final Script script;
    private final String board;
    private final byte[][] keys;
    private final byte[][] values;

    ScriptCall(Script script, Args args) {
        this.script = script;
        board = args.board();
        keys = args.keyArray();
        values = args.valueArray();
    }

    @Override
    public byte[] key() {
        return keys[0];
    }

    @Override
    public Object kind() {
        return List.of(board, script);
    }

    @Override
    public Attempt send(NodeConnection connection, boolean withSource, boolean withBarrier) {
        Script sent = withBarrier ? script.withBarrier() : script;
        ScriptOutput output = new ScriptOutput();
        RedisFuture<List<Object>> reply = connection.commands.dispatch(
                withSource ? CommandType.EVAL : CommandType.EVALSHA,
                output,
                output.newArguments()
                        .add(withSource ? sent.source() : sent.digest().getBytes(UTF_8))
                        .add(keys.length)
                        .addKeys(keys)
                        .addValues(values));
        return new Attempt(reply, output::wasSentAgain, output::isTorn);
    }
}
