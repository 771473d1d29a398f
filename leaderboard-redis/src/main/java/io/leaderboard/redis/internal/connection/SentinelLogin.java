package io.leaderboard.redis.internal.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisURI;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives the Sentinels of a URI their credentials. Lettuce gives those before the '@' to the primary alone. */
final class SentinelLogin {
    private SentinelLogin() {}

    /** Applies the parameters {@code sentinelUsername} and {@code sentinelPassword}. */
    static void readFrom(String text, RedisURI uri) {
        String query = Objects.requireNonNullElse(URI.create(text).getRawQuery(), "");
        parameter(query, "sentinelPassword").ifPresent(password -> {
            // Only the builder sets credentials in the same way in Lettuce 6 and 7.
            RedisURI.Builder login = RedisURI.Builder.redis("sentinel");
            parameter(query, "sentinelUsername")
                    .ifPresentOrElse(
                            user -> login.withAuthentication(user, password.toCharArray()),
                            () -> login.withPassword(password.toCharArray()));
            give(uri, login.build());
        });
    }

    static void shareThePrimarys(RedisURI uri) {
        give(uri, uri);
    }

    private static void give(RedisURI uri, RedisURI credentials) {
        uri.getSentinels().forEach(sentinel -> sentinel.applyAuthentication(credentials));
    }

    private static Optional<String> parameter(String query, String name) {
        return Stream.of(query.split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                // In a URI, unlike in a form, a plus sign stands for itself.
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1).replace("+", "%2B"), UTF_8))
                .findFirst();
    }
}
