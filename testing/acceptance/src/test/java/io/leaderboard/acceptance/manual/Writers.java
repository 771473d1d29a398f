package io.leaderboard.acceptance.manual;

import io.leaderboard.testkit.Await;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;

/** An application's servers, which never stop writing while their code is replaced. */
final class Writers implements AutoCloseable {
    private static final int SERVERS = 4;

    private final List<Server> servers = new ArrayList<>();
    private final List<CompletableFuture<Void>> running = new ArrayList<>();
    private final Map<String, Long> expected;
    private volatile boolean stopped;

    private static final class Server {
        final AtomicLong writes = new AtomicLong();
        volatile ObjLongConsumer<String> code;

        Server(ObjLongConsumer<String> code) {
            this.code = code;
        }
    }

    /** Some members are busy and some are new. Points may be 0 or negative. */
    Writers(Map<String, Long> first, ObjLongConsumer<String> oldCode) {
        expected = new ConcurrentHashMap<>(first);
        for (int seed = 0; seed < SERVERS; seed++) {
            Server server = new Server(oldCode);
            Random random = new Random(seed);
            Runnable loop = () -> {
                while (!stopped) {
                    String member = "m" + random.nextInt(random.nextBoolean() ? 20 : 2 * first.size());
                    long points = random.nextInt(8) - 2L;
                    server.code.accept(member, points);
                    expected.merge(member, points, Long::sum);
                    server.writes.incrementAndGet();
                }
            };
            servers.add(server);
            running.add(CompletableFuture.runAsync(loop, task -> new Thread(task, "writer").start()));
        }
    }

    /** Returns when no write of the old code is under way. */
    void deploy(ObjLongConsumer<String> newCode) {
        for (Server server : servers) {
            awaitWrites(server);
            server.code = newCode;
            awaitWrites(server);
        }
    }

    /** Stops the servers, and returns the sum of each member's points. */
    Map<String, Long> finish() {
        close();
        return expected;
    }

    @Override
    public void close() {
        stopped = true;
        running.forEach(CompletableFuture::join);
    }

    private static void awaitWrites(Server server) {
        long goal = server.writes.get() + 50;
        Await.until("a server writes", () -> server.writes.get() >= goal);
    }
}
