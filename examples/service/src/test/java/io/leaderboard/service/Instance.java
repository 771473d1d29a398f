package io.leaderboard.service;

import io.leaderboard.testkit.RedisServer;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The service in this JVM, on a free port. */
record Instance(ConfigurableApplicationContext context, Api api) implements AutoCloseable {
    static Instance start(String... properties) {
        ConfigurableApplicationContext context = SpringApplication.run(
                RankService.class,
                Stream.concat(Stream.of("server.port=0", "rank.token=secret"), Stream.of(properties))
                        .map(property -> "--" + property)
                        .toArray(String[]::new));
        int port = context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
        return new Instance(context, new Api(port, "secret"));
    }

    static Instance on(RedisServer redis, String... properties) {
        return start(Stream.concat(Stream.of("spring.data.redis.url=" + redis.uri()), Stream.of(properties))
                .toArray(String[]::new));
    }

    int subscribers() {
        return context.getBean(Feeds.class).subscribers();
    }

    @Override
    public void close() {
        context.close();
    }
}
