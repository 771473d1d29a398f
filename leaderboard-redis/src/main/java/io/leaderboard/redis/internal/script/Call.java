package io.leaderboard.redis.internal.script;

import io.leaderboard.redis.internal.connection.NodeConnection;
import io.lettuce.core.RedisFuture;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What an {@link Invocation} sends. Sending it again must be harmless. */
public sealed interface Call permits ScriptCall, Pipeline {
    /**
     * One sending.
     *
     * @param wasSentAgain whether Lettuce has sent it again by itself, after a reconnect
     * @param isTorn whether the reply is a mixture of two, and so no answer
     */
    record Attempt(RedisFuture<List<Object>> reply, BooleanSupplier wasSentAgain, BooleanSupplier isTorn) {}

    /** Returns a key of the slot that the command goes to. */
    byte[] key();

    /** Returns what tells its queue in the {@code CallLimiter} from the others. */
    Object kind();

    /**
     * Sends the call once.
     *
     * @param withSource whether the server has said that it does not know the script
     * @param withBarrier whether a {@code WAIT} follows
     */
    Attempt send(NodeConnection connection, boolean withSource, boolean withBarrier);
}
