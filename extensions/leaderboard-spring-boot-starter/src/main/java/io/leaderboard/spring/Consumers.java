package io.leaderboard.spring;

import io.leaderboard.ingest.Pipeline;
import io.leaderboard.kafka.ActionConsumer;
import io.leaderboard.kafka.ActionConsumerBuilder;
import io.leaderboard.kafka.ActionDecoder;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;

/** Makes Kafka consumers. Loaded only if leaderboard-kafka is on the class path. */
final class Consumers {
    private static final Setting APPLICATION = new Setting("spring.kafka");

    private Consumers() {}

    static RootBeanDefinition definition(
            BeanFactory beans, Binder binder, String pipeline, KafkaProperties declared, Setting at) {
        ActionConsumerBuilder builder = builder(binder, declared, at);
        RootBeanDefinition definition = new RootBeanDefinition(ActionConsumer.class, () -> {
            beans.getBeanProvider(ActionDecoder.class).ifAvailable(builder::decoder);
            return at.check(() -> builder.start(beans.getBean(pipeline, Pipeline.class)));
        });
        definition.setDependsOn(pipeline);
        // Nothing injects a consumer, so under lazy initialization it would never start.
        definition.setLazyInit(false);
        return definition;
    }

    private static ActionConsumerBuilder builder(Binder binder, KafkaProperties declared, Setting at) {
        List<String> servers = at.child("bootstrap-servers")
                .require(
                        declared.bootstrapServers() != null
                                ? declared.bootstrapServers()
                                : binder.bind(
                                                APPLICATION
                                                        .child("bootstrap-servers")
                                                        .name(),
                                                Bindable.listOf(String.class))
                                        .orElse(null));
        String topic = at.child("topic").require(declared.topic());
        String group = at.child("group").require(declared.group());
        ActionConsumerBuilder builder = at.check(() -> ActionConsumer.builder(String.join(",", servers), topic, group));
        Map<String, String> shared = binder.bind(
                        APPLICATION.child("properties").name(), Bindable.mapOf(String.class, String.class))
                .orElse(null);
        APPLICATION.apply("properties", shared, all -> all.forEach(builder::property));
        at.apply("properties", declared.properties(), all -> all.forEach(builder::property));
        at.apply("dead-letter-topic", declared.deadLetterTopic(), builder::deadLetterTopic);
        at.apply("batch-size", declared.batchSize(), builder::batchSize);
        at.apply("max-rate", declared.maxRate(), builder::maxRate);
        if (declared.startAt() != null) {
            at.apply(
                    "start-at",
                    ResetProperties.moment(declared.startAt(), at.child("start-at"))
                            .toInstant(),
                    builder::startAt);
        }
        return builder;
    }
}
