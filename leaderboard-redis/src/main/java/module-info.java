/** The store on Redis and Valkey. */
// Lettuce has a name but no descriptor, and the starter is built later.
@SuppressWarnings({"module", "requires-automatic", "requires-transitive-automatic"})
module io.leaderboard.redis {
    requires transitive io.leaderboard;
    requires transitive lettuce.core;
    requires io.netty.buffer;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.resolver.dns; // Lettuce 7 needs it, and has no descriptor to say so.
    requires io.netty.transport;
    requires org.slf4j;

    exports io.leaderboard.redis;
    exports io.leaderboard.redis.internal to
            io.leaderboard.spring;
}
