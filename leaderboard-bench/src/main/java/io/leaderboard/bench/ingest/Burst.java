package io.leaderboard.bench.ingest;

import io.leaderboard.Leaderboard;
import io.leaderboard.Submission;
import io.leaderboard.bench.clients.JedisPeer;
import io.leaderboard.bench.clients.LettucePeer;
import io.leaderboard.bench.clients.Scoreboard;
import io.leaderboard.bench.data.Members;
import io.leaderboard.ingest.WriteBehind;
import io.leaderboard.redis.RedisStore;
import io.lettuce.core.RedisClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One thread's likes for a few hot members: through the write-behind, and as pipelined {@code ZINCRBY}. */
final class Burst {
    private static final int MEMBERS = 10_000;
    private static final int PIPELINE = 1_000;
    private static final int WARM_UP_ROUNDS = 2;

    /** One round's events a second. */
    record Round(double library, double fastestPeer) {}

    private final List<String> ids =
            IntStream.range(0, MEMBERS).mapToObj(Members::id).toList();
    private final SplittableRandom random = new SplittableRandom(1);
    private final Duration turn;
    private long submitted;

    Burst(Duration turn) {
        this.turn = turn;
    }

    List<Round> measure(String uri, int rounds) {
        List<Round> figures = new ArrayList<>();
        try (RedisStore store = RedisStore.connect(uri);
                RedisClient lettuce = RedisClient.create(uri);
                var jedis = JedisPeer.connect(uri)) {
            Leaderboard board = Leaderboard.builder("burst").build(store);
            List<Scoreboard> peers = List.of(new LettucePeer(lettuce, "burst"), new JedisPeer(jedis, "burst"));
            try (WriteBehind buffer = WriteBehind.builder(board).build()) {
                for (int round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
                    figures.add(new Round(
                            perSecond(() -> submit(buffer), buffer::flush),
                            peers.stream()
                                    .mapToDouble(peer -> perSecond(() -> peer.addAll(pick(), 1), () -> {}))
                                    .max()
                                    .orElseThrow()));
                }
            }
            Totals.check(board, submitted);
        }
        return figures.subList(WARM_UP_ROUNDS, figures.size());
    }

    private void submit(WriteBehind buffer) {
        for (String member : pick()) {
            buffer.submit(Submission.of(member, 1));
        }
        submitted += PIPELINE;
    }

    private List<String> pick() {
        return random.ints(PIPELINE, 0, MEMBERS).mapToObj(ids::get).toList();
    }

    private double perSecond(Runnable thousand, Runnable finish) {
        long start = System.nanoTime();
        long events = 0;
        do {
            thousand.run();
            events += PIPELINE;
        } while (System.nanoTime() - start < turn.toNanos());
        finish.run();
        return events * 1e9 / (double) (System.nanoTime() - start);
    }
}
