package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** On the Kafka client and broker that each Boot brings. */
class KafkaTest {
    @Test
    @EnabledIfSystemProperty(named = "expected.boot", matches = "3.*")
    void aClientThatIsTooOldStopsTheStart() {
        assertThatThrownBy(() -> App.inMemory("""
                boards: {hot: {shards: 1}}
                pipelines.hot.kafka: {bootstrap-servers: no-port, topic: actions, group: hot-list}
                """, App.Bare.class))
                .hasStackTraceContaining("leaderboard.pipelines.hot.kafka: it needs kafka-clients 4.0");
    }

    @Test
    @Tag("slow")
    @DisabledIfSystemProperty(named = "expected.boot", matches = "3.*")
    void aTopicFeedsThePipelineAndItsLagShows() throws Exception {
        try (KafkaBroker broker = KafkaBroker.start()) {
            try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", broker.servers()))) {
                admin.createTopics(List.of(new NewTopic("actions", 2, (short) 1)))
                        .all()
                        .get();
            }
            try (ActionPublisher publisher =
                    ActionPublisher.builder(broker.servers(), "actions").build()) {
                for (int i = 0; i < 50; i++) {
                    var unused = publisher.publish(Action.of("LIKE", "post"));
                }
            }
            ActionConsumer consumer;
            try (var context = App.start("""
                    spring.kafka.bootstrap-servers: %s
                    leaderboard:
                      store: memory
                      boards: {hot: {shards: 1}}
                      pipelines:
                        hot:
                          rules: hot = LIKE * 2
                          kafka: {topic: actions, group: hot-list, max-rate: 10, batch-size: 5}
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
}
