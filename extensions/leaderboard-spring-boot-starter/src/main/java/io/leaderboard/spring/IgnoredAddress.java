package io.leaderboard.spring;

import java.util.Set;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.connection.RedisConfiguration.WithHostAndPort;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;

/**
 * Refuses the default address if the properties seem to name another server. Boot ignores a property that it does not
 * know, and a factory of the application's own ignores them all, so the boards would go to a local Redis unawares.
 */
final class IgnoredAddress {
    private static final ConfigurationPropertyName PRESENT = ConfigurationPropertyName.of("spring.data.redis");
    private static final ConfigurationPropertyName BEFORE_BOOT_3 = ConfigurationPropertyName.of("spring.redis");
    private static final Set<String> NO_ADDRESS = Set.of(
            "port",
            "database",
            "username",
            "password",
            "ssl",
            "timeout",
            "connecttimeout",
            "clientname",
            "clienttype",
            "lettuce",
            "jedis",
            "repositories",
            "listener",
            // As environment variables, such as SPRING_DATA_REDIS_CLIENT_NAME.
            "connect",
            "client");

    private IgnoredAddress() {}

    static void check(WithHostAndPort used, Environment environment) {
        WithHostAndPort standard = new RedisStandaloneConfiguration();
        if (!used.getHostName().equals(standard.getHostName()) || isNamed(used.getHostName(), environment)) {
            return;
        }
        // With another port, the address has come from somewhere on purpose, such as from a test's container.
        int port =
                Binder.get(environment).bind(PRESENT + ".port", Integer.class).orElse(standard.getPort());
        if (used.getPort() != standard.getPort() && used.getPort() != port) {
            return;
        }
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
            if (source instanceof IterableConfigurationPropertySource names) {
                names.stream().filter(IgnoredAddress::mayBeAddress).findFirst().ifPresent(name -> {
                    throw new Setting(name.toString())
                            .bad("the application's connection factory ignores it, so the boards would be kept at "
                                    + used.getHostName() + ":" + used.getPort() + ". Name the server in " + PRESENT
                                    + ".host, .url, .sentinel or .cluster, or define a LeaderboardStore bean");
                });
            }
        }
    }

    private static boolean isNamed(String host, Environment environment) {
        Binder binder = Binder.get(environment);
        return binder.bind(PRESENT + ".host", String.class).orElse("").equals(host)
                || binder.bind(PRESENT + ".url", String.class).orElse("").matches(".*[/@]" + host + "([:/].*)?");
    }

    private static boolean mayBeAddress(ConfigurationPropertyName name) {
        ConfigurationPropertyName root = PRESENT.isAncestorOf(name) ? PRESENT : BEFORE_BOOT_3;
        return root.isAncestorOf(name)
                && !NO_ADDRESS.contains(
                        name.getElement(root.getNumberOfElements(), ConfigurationPropertyName.Form.UNIFORM));
    }
}
