package io.leaderboard.spring;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** Refuses a bad address with a password in it before Boot reads it. Boot's own errors would quote the password. */
record PasswordGuard(Environment environment) implements BeanFactoryPostProcessor {
    private static final Setting SETTINGS = new Setting("spring.data.redis");

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        if (!isReadByBoot(beans)) {
            return;
        }
        Binder binder = Binder.get(environment);
        Setting url = SETTINGS.child("url");
        String text = binder.bind(url.name(), String.class).orElse("");
        if (text.contains("@") && !isValid(text)) {
            throw url.bad(
                    "expected redis://[[user]:password@]host:port[/database] or rediss://…, with special characters"
                            + " in the password percent-encoded, such as ^ as %5E. Or set host, port and password in its place");
        }
        for (String key : List.of("host", "port", "cluster.nodes", "sentinel.nodes", "masterreplica.nodes")) {
            Setting address = SETTINGS.child(key);
            if (binder.bind(address.name(), Bindable.listOf(String.class)).orElse(List.of()).stream()
                    .anyMatch(node -> node.contains("@"))) {
                throw address.bad("it takes no URL and no password; use " + SETTINGS.name() + ".password");
            }
        }
    }

    /** A factory of the application's own may read the properties by other rules. */
    private static boolean isReadByBoot(ConfigurableListableBeanFactory beans) {
        return Stream.of(beans.getBeanNamesForType(RedisConnectionFactory.class, true, false))
                .filter(beans::containsBeanDefinition)
                .map(name -> String.valueOf(beans.getBeanDefinition(name).getFactoryBeanName()))
                .anyMatch(maker -> maker.startsWith("org.springframework.boot."));
    }

    /** A password with '#', '/' or '?' can leave a valid URI, whose host is a part of the credentials. */
    private static boolean isValid(String url) {
        try {
            URI uri = new URI(url);
            return url.matches("rediss?://[^@/?#]*@[^@]*") && uri.getHost() != null;
        } catch (URISyntaxException quotesThePassword) {
            return false;
        }
    }
}
