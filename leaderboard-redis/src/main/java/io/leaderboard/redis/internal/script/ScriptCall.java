package io.leaderboard.redis.internal.script;

import io.leaderboard.redis.internal.connection.NodeConnection;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.protocol.CommandType;
import java.util.List;

/** A script with its keys and arguments. */
record ScriptCall(Script script, Args args) implements Call {
    @Override
    public byte[] key() {
        return args.firstKey();
    }

    @Override
    public Object kind() {
        return List.of(args.board(), script);
    }

    @Override
    public Attempt send(NodeConnection connection, boolean withSource, boolean withBarrier) {
        Script sent = withBarrier ? script.withBarrier() : script;
        ScriptOutput output = new ScriptOutput();
        RedisFuture<List<Object>> reply = connection.commands.dispatch(
                withSource ? CommandType.EVAL : CommandType.EVALSHA,
                output,
                args.addTo(output.newArguments().add(withSource ? sent.source() : sent.digest())));
        return new Attempt(reply, output::wasSentAgain, output::isTorn);
    }
}
