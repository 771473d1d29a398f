package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.ingest.Action;
import io.leaderboard.kafka.ActionConsumer;
import io.leaderboard.kafka.ActionPublisher;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.KafkaBroker;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** On the Kafka client and broker that each Boot brings. */
class KafkaTest {
    @Test
    @Tag("slow")
    void aTopicFeedsThePipelineAndItsLagShows() throws Exception {
        try (KafkaBroker broker = KafkaBroker.start()) {
            try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", broker.servers()))) {
                admin.createTopics(List.of(new NewTopic("actions", 2, (short) 1)))
                        .all()
                        .get();
            }
            sendOldRecord(broker);
            try (ActionPublisher publisher =
                    ActionPublisher.builder(broker.servers(), "actions").build()) {
                for (int i = 0; i < 50; i++) {
                    var unused = publisher.publish(Action.of("LIKE", "post"));
                }
            }
            endWithAnAbortedTransaction(broker);
            ActionConsumer consumer;
            try (var context = App.start("""
                    spring.kafka.bootstrap-servers: %s
                    leaderboard:
                      store: memory
                      boards: {hot: {shards: 1}}
                      pipelines:
                        hot:
                          rules: hot = LIKE * 2
                          kafka: {topic: actions, group: hot-list, max-rate: 10, batch-size: 5, start-at: "2020-01-01T00:00:00Z"}
                    """.formatted(broker.servers()), App.Whole.class)) {
                consumer = context.getBean("hotConsumer", ActionConsumer.class);
                MeterRegistry meters = context.getBean(MeterRegistry.class);
                var lag = meters.get("leaderboard.kafka.lag")
                        .tag("consumer", "hot")
                        .gauge();
                var consumed = meters.get("leaderboard.kafka.consumed").functionCounter();

                Await.until(
                        "the backlog shows", () -> lag.value() > 0 || consumer.state() == ActionConsumer.State.STOPPED);
                assertThat(consumer.failure()).isEmpty();
                Await.until("it is worked off", () -> consumed.count() == 50 && lag.value() == 0);

                assertThat(context.getBean(Leaderboard.class)
                                .entry("post")
                                .orElseThrow()
                                .score())
                        .hasToString("100");
            }
            assertThat(consumer.state()).isEqualTo(ActionConsumer.State.STOPPED);
            assertThat(consumer.failure()).isEmpty();
        }
    }

    private static void sendOldRecord(KafkaBroker broker) throws Exception {
        Map<String, Object> settings = Map.of("bootstrap.servers", broker.servers());
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>("actions", 0, 1L, "post", "before the start"))
                    .get();
        }
    }

    /** The lag then reaches 0 only if the consumer passes offsets for which it gets no record. */
    private static void endWithAnAbortedTransaction(KafkaBroker broker) throws Exception {
        Map<String, Object> settings = Map.of("bootstrap.servers", broker.servers(), "transactional.id", "aborted");
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("actions", "never read")).get();
            producer.abortTransaction();
        }
    }
}
