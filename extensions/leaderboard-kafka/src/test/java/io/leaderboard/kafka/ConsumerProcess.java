package io.leaderboard.kafka;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.redis.RedisStore;
import java.io.IOException;
import java.io.OutputStream;

/** A consumer as an application runs it, until its input ends. Arguments: Kafka, topic, Redis. */
final class ConsumerProcess {
    private ConsumerProcess() {}

    static Leaderboard hot(LeaderboardStore store) {
        return Leaderboard.builder("hot").shards(4).build(store);
    }

    static Leaderboard rooms(LeaderboardStore store) {
        return Leaderboard.builder("rooms").build(store);
    }

    public static void main(String[] arguments) throws IOException {
        try (RedisStore store = RedisStore.connect(arguments[2])) {
            Pipeline pipeline =
                    Pipeline.builder(hot(store), rooms(store)).rules("""
                    hot = LIKE * 2 + GIFT - REFUND
                    rooms[room] = GIFT
                    rooms[room] for actor = GIFT
                    """).build();
            ActionConsumer consumer = Rig.quick(ActionConsumer.builder(arguments[0], arguments[1], arguments[1]))
                    .batchSize(1_000)
                    .maxRate(10_000)
                    .start(pipeline);
            System.in.transferTo(OutputStream.nullOutputStream());
            consumer.close();
        }
    }
}
