package io.leaderboard.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Keeps the boards in Redis if any setting speaks of one, and in memory otherwise. It is named in spring.factories. */
final class StoreSettings implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    static final String URL = "spring.data.redis.url";
    static final String STORE = "leaderboard.store";

    // application.yml has a setting of the repositories, which says nothing about a server.
    private static final Pattern OF_REDIS = Pattern.compile("spring(\\.data)?\\.redis\\.(?!repositories\\.).+");
    private static final Pattern CREDENTIALS = Pattern.compile("(rediss?://)(.*)(@[^@]*)", Pattern.DOTALL);
    private static final Pattern TO_ENCODE = Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w.~:%-]");

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        ConfigurableEnvironment environment = context.getEnvironment();
        Binder.get(environment)
                .bind(URL, String.class)
                .ifBound(url -> environment
                        .getPropertySources()
                        .addFirst(new MapPropertySource("encoded URL", Map.of(URL, encoded(url)))));
        Map<String, Object> store = Map.of(STORE, namesRedis(environment) ? "redis" : "memory");
        environment.getPropertySources().addLast(new MapPropertySource("default store", store));
    }

    /** Percent-encodes what a URL cannot have in its user and password. What is encoded already stays as it is. */
    static String encoded(String url) {
        Matcher parts = CREDENTIALS.matcher(url);
        if (!parts.matches()) {
            return url;
        }
        String credentials = TO_ENCODE
                .matcher(parts.group(2))
                .replaceAll(odd -> URLEncoder.encode(odd.group(), UTF_8).replace("+", "%20"));
        return parts.group(1) + credentials + parts.group(3);
    }

    private static boolean namesRedis(ConfigurableEnvironment environment) {
        return StreamSupport.stream(
                        ConfigurationPropertySources.get(environment).spliterator(), false)
                .anyMatch(source -> source instanceof IterableConfigurationPropertySource names
                        && names.stream()
                                .anyMatch(name ->
                                        OF_REDIS.matcher(name.toString()).matches()));
    }
}
