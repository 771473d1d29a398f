package io.leaderboard.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.ClassUtils;

/** Starts real applications from the text of an application.yml. */
final class App {
    /** Everything that Boot finds on the class path. */
    @EnableAutoConfiguration
    static class Whole {}

    /** The starter alone, which starts many times faster. */
    @ImportAutoConfiguration(LeaderboardAutoConfiguration.class)
    static class Bare {}

    /** Boot's own Redis, whose name differs between the two Boots. */
    static Class<?> bootRedis() {
        String boot3 = "org.springframework.boot.autoconfigure.data.redis.RedisAutoConfiguration";
        String boot4 = "org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration";
        return ClassUtils.resolveClassName(ClassUtils.isPresent(boot3, null) ? boot3 : boot4, null);
    }

    private App() {}

    static ConfigurableApplicationContext start(String yaml, Class<?>... sources) {
        StandardEnvironment environment = new StandardEnvironment();
        try {
            new YamlPropertySourceLoader()
                    .load("application.yml", new ByteArrayResource(yaml.getBytes(UTF_8)))
                    .forEach(environment.getPropertySources()::addLast);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        SpringApplication application = new SpringApplication(sources);
        application.setEnvironment(environment);
        application.setBannerMode(Banner.Mode.OFF);
        application.setRegisterShutdownHook(false);
        return application.run("--logging.level.root=off", "--management.health.redis.enabled=false");
    }

    /** Starts in memory, with this text under {@code leaderboard}. */
    static ConfigurableApplicationContext inMemory(String yaml, Class<?>... sources) {
        return start("leaderboard:\n  store: memory\n" + yaml.indent(2), sources);
    }

    /** By reflection, since each Boot has its own types. */
    static String health(ApplicationContext context) {
        try {
            Object indicator = context.getBean("leaderboardHealthIndicator");
            return indicator
                    .getClass()
                    .getInterfaces()[0]
                    .getMethod("health")
                    .invoke(indicator)
                    .toString();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the health indicator has changed", e);
        }
    }
}
