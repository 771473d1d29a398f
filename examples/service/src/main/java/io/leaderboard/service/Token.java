package io.leaderboard.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** The bearer token that writes need. */
@Component
final class Token {
    static final String FORM = "must be one or more letters, digits or any of - . _ ~ + / =";
    private static final String SCHEME = "Bearer ";

    private final String secret;
    private final boolean given;

    Token(RankProperties properties) {
        given = properties.token() != null;
        secret = Optional.ofNullable(properties.token())
                .orElseGet(() -> UUID.randomUUID().toString());
        if (!isWellFormed(secret)) {
            throw new IllegalArgumentException("rank.token " + FORM);
        }
    }

    static boolean isWellFormed(String token) {
        return token.matches("[\\w.~+/=-]+");
    }

    Optional<String> madeUp() {
        return given ? Optional.empty() : Optional.of(secret);
    }

    void check(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw new Refusal(HttpStatus.UNAUTHORIZED, "writes need the header 'Authorization: Bearer <token>'");
        }
        byte[] presented = authorization.substring(SCHEME.length()).strip().getBytes(UTF_8);
        if (!MessageDigest.isEqual(presented, secret.getBytes(UTF_8))) {
            throw new Refusal(HttpStatus.UNAUTHORIZED, "the bearer token is wrong");
        }
    }
}
