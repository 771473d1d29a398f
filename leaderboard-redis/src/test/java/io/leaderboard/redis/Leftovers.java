package io.leaderboard.redis;

import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the threads started since it was made, and the connections, that closed stores have left behind. */
final class Leftovers {
    /** The test's own, and the pools that the JDK, Netty and Reactor share over the whole JVM. */
    private static final Pattern OTHER_THREADS = Pattern.compile(
            "fault-proxy|process reaper|junit|ForkJoinPool|CompletableFutureDelayScheduler|globalEventExecutor|^parallel-");

    /** This very question, Sentinel, and a node that has moved keys here. */
    private static final Pattern OTHER_CLIENTS = Pattern.compile("cmd=client[| ](?!set)|name=sentinel-|cmd=restore");

    private final Set<Thread> before = Thread.getAllStackTraces().keySet();

    void awaitNone(List<RedisServer> servers) {
        try {
            Await.until("nothing is left open", () -> find(servers).isEmpty());
        } catch (AssertionError e) {
            throw new AssertionError("left open: " + find(servers), e);
        }
    }

    private List<String> find(List<RedisServer> servers) {
        Stream<String> threads = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .map(Thread::getName)
                .filter(OTHER_THREADS.asPredicate().negate());
        Stream<String> clients = servers.stream()
                .flatMap(
                        server -> server.cli("CLIENT", "LIST", "TYPE", "normal").lines())
                .filter(OTHER_CLIENTS.asPredicate().negate());
        return Stream.concat(threads, clients).toList();
    }
}
