package io.leaderboard.bench.ingest;

import io.leaderboard.Leaderboard;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.bench.data.Popularity;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.kafka.ActionConsumer;
import io.leaderboard.kafka.ActionPublisher;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A topic of JSON likes for Zipf members, which two consumers work off into an empty board. */
record Backlog(String servers, String topic, int events) {
    private static final int MEMBERS = 1_000_000;
    private static final int PARTITIONS = 8;
    private static final int CONSUMERS = 2;

    static Backlog publish(String servers, int events, boolean withIds)
            throws ExecutionException, InterruptedException {
        String topic = withIds ? "with-ids" : "without-ids";
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
            admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)))
                    .all()
                    .get();
            // Answered once every partition has its leader. A first batch that comes sooner can stall an idempotent
            // producer.
            admin.listOffsets(IntStream.range(0, PARTITIONS)
                            .boxed()
                            .collect(Collectors.toMap(i -> new TopicPartition(topic, i), i -> OffsetSpec.latest())))
                    .all()
                    .get();
        }
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        SplittableRandom random = new SplittableRandom(1);
        try (ActionPublisher publisher = ActionPublisher.builder(servers, topic)
                .property("batch.size", 1 << 18)
                .build()) {
            for (int i = 0; i < events; i++) {
                Action like = Action.of("LIKE", Popularity.ZIPF.pick(random, MEMBERS))
                        .actor(Popularity.UNIFORM.pick(random, MEMBERS));
                publisher
                        .publish(withIds ? like.id("like-" + i) : like)
                        .whenComplete((done, cause) -> failure.compareAndSet(null, cause));
            }
        }
        if (failure.get() != null) {
            throw new ExecutionException("the backlog was not published", failure.get());
        }
        return new Backlog(servers, topic, events);
    }

    /** Returns the events a second after the first tenth, which covers joining the group. */
    double consume(String redis, ScoreEncoding encoding) {
        try (RedisStore store = RedisStore.connect(redis)) {
            Leaderboard board = Leaderboard.builder("hot").encoding(encoding).build(store);
            Pipeline pipeline = Pipeline.builder(board).rules("hot = LIKE").build();
            String group = UUID.randomUUID().toString();
            List<ActionConsumer> consumers = IntStream.range(0, CONSUMERS)
                    .mapToObj(i -> ActionConsumer.builder(servers, topic, group)
                            .property("heartbeat.interval.ms", 100)
                            .start(pipeline))
                    .toList();
            double perSecond;
            try {
                long before = awaitConsumed(consumers, events / 10);
                long start = System.nanoTime();
                awaitConsumed(consumers, events);
                perSecond = (double) (events - before) * 1e9 / (double) (System.nanoTime() - start);
            } finally {
                consumers.forEach(ActionConsumer::close);
            }
            Totals.check(board, events);
            board.delete();
            return perSecond;
        }
    }

    private static long awaitConsumed(List<ActionConsumer> consumers, long target) {
        LongSupplier consumed =
                () -> consumers.stream().mapToLong(ActionConsumer::consumed).sum();
        for (long seen = consumed.getAsLong(); seen < target; seen = consumed.getAsLong()) {
            long last = seen;
            Await.until("the consumers get on", () -> consumed.getAsLong() > last);
        }
        return consumed.getAsLong();
    }
}
