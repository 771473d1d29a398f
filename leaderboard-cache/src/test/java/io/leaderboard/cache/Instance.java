package io.leaderboard.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** An application server: a connection, a cache and 25 readers. Run as a program, it reads until its input ends. */
final class Instance implements AutoCloseable {
    static final Duration TTL = ofMillis(1_500);
    static final Duration LEASE = ofSeconds(2);

    private final LeaderboardStore store;
    private final Readers readers;

    Instance(String uri, DetailsSource details) {
        store = RedisStore.builder().timeout(ofSeconds(30)).connect(uri);
        Leaderboard fast = SnapshotCache.hot(store)
                .ttl(TTL)
                .jitter(Duration.ZERO)
                .lease(LEASE)
                .timeout(ofSeconds(40))
                .details(details)
                .build()
                .wrap(Leaderboard.builder("steps").build(store));
        readers = new Readers(25, ofMillis(40), () -> {
            if (!fast.top(10).entries().get(9).member().equals("m10")) {
                throw new IllegalStateException("a reader got a wrong page");
            }
        });
        readers.awaitMore(25);
    }

    /** Takes the server's URI, and the number of the rebuild in which to hang, if any. */
    public static void main(String[] arguments) throws IOException {
        AtomicInteger rebuilds = new AtomicInteger();
        Instance instance = new Instance(arguments[0], members -> {
            if (rebuilds.incrementAndGet() == Integer.parseInt(arguments[1])) {
                System.out.println("hanging");
                new CountDownLatch(1).await();
            }
            return Map.of();
        });
        try (instance) {
            System.out.println("reading");
            System.in.transferTo(System.out);
        }
    }

    static Process spawn(RedisServer server, int hangInRebuild) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx96m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Instance.class.getName(),
                        server.uri(),
                        Integer.toString(hangInRebuild))
                .redirectErrorStream(true)
                .start();
    }

    static void awaitLine(Process process, String wanted) throws IOException {
        List<String> said = new ArrayList<>();
        while (!said.contains(wanted)) {
            String line = process.inputReader(UTF_8).readLine();
            if (line == null) {
                throw new IllegalStateException("the instance ended: " + String.join("\n", said));
            }
            said.add(line);
        }
    }

    @Override
    public void close() {
        try (store) {
            readers.close();
        }
    }
}
